package dev.cdilock.testkit;

import java.util.regex.Pattern;

/** A throw-away Redis, and the proxy through which the application reaches it. */
record ProxiedRedis(RedisServer server, FaultProxy proxy) implements FaultTarget, AutoCloseable {
    private static final Pattern DATABASE = Pattern.compile("(?m)^db(\\d+):");
    private static final String EMPTY = """
            redis.call('SELECT', ARGV[1])
            for _, key in ipairs(redis.call('KEYS', '*')) do
              if not string.find(key, '{%d+}:primary:$') then redis.call('DEL', key) end
            end""";

    static ProxiedRedis start() {
        RedisServer server = RedisServer.start();
        return new ProxiedRedis(server, FaultProxy.to(server.port()));
    }

    @Override
    public void takeAway() {
        proxy.refuse();
    }

    @Override
    public void bringBack() {
        proxy.heal();
    }

    @Override
    public void restart() {
        server.restart();
    }

    @Override
    public void endFaults() {
        if (!server.answers()) {
            server.restart();
        }
        proxy.heal();
    }

    /** Keeps the primary's record, without which a node that outlives the test would open a recovery window. */
    @Override
    public void empty() {
        DATABASE.matcher(server.text("INFO", "keyspace"))
                .results()
                .forEach(found -> server.command("EVAL", EMPTY, "0", found.group(1)));
    }

    @Override
    public void close() {
        proxy.close();
        server.close();
    }
}
