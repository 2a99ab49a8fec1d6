package dev.cdilock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.store.Tokens;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;

/** Writes locks in the documented format, with no node that would go on writing. */
final class Stored {
    private static final long TOKEN_BASE = 1_700_000_000_000_001L;
    private static final Keys KEYS = new Keys("cdilock");

    static final String TOKEN = Long.toString(Tokens.of(TOKEN_BASE, 0));

    private Stored() {}

    static String key(String name) {
        return new String(KEYS.of(name).lock().getRaw(), UTF_8);
    }

    static void hold(RedisServer redis, String name) {
        hold(redis, name, "0 0;;main web-1 Orders#order");
    }

    static void hold(RedisServer redis, String name, String label) {
        redis.command("SET", key(name), value(label));
    }

    static void holdMany(RedisServer redis, int count) {
        try (Jedis jedis = new Jedis("127.0.0.1", redis.port());
                Pipeline pipeline = jedis.pipelined()) {
            for (int i = 0; i < count; i++) {
                pipeline.set(key("dish:" + i), value("0 0;;main web-1 Orders#order"));
            }
        }
    }

    private static String value(String label) {
        return "1\nh node.1 1 0 3600000 " + System.currentTimeMillis() * 1_000 + " " + TOKEN_BASE + " " + label;
    }

    /** The line of INFO that counts every write. */
    static String writes(RedisServer redis) {
        return String.valueOf(redis.command("INFO", "persistence"))
                .lines()
                .filter(line -> line.startsWith("rdb_changes_since_last_save:"))
                .findFirst()
                .orElseThrow();
    }

    /** Makes a user anew from the first {@code ACL SETUSER} line of a page, and any more rules. Returns its URL. */
    static String userOf(String page, RedisServer redis, String... more) {
        try {
            String line = Files.readAllLines(Path.of("../docs", page)).stream()
                    .filter(each -> each.startsWith("ACL SETUSER"))
                    .findFirst()
                    .orElseThrow();
            String[] words = (line + " " + String.join(" ", more)).strip().split(" ", -1);
            redis.command("ACL", "DELUSER", words[2]);
            redis.command(words);
            return "redis://" + List.of(words).get(2) + ":secret@127.0.0.1:" + redis.port();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
