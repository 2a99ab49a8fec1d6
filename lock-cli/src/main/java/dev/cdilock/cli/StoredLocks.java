package dev.cdilock.cli;

import dev.cdilock.LockInspector.Holder;
import dev.cdilock.LockInspector.LockInfo;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.redis.RedisInspector;
import dev.cdilock.internal.redis.script.Argument;
import dev.cdilock.internal.redis.script.Call;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.internal.redis.script.Script;
import dev.cdilock.internal.store.Tokens;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;

/** The locks in Redis, through the library's scripts. Only {@link #release} writes. */
final class StoredLocks implements AutoCloseable {
    private static final int KEYS_AT_ONCE = 1_000;

    /** Enough to meet a slot of some other node. */
    private static final int BUCKETS_TO_SAMPLE = 16;

    private static final Comparator<LockInfo> LONGEST_WAIT_FIRST = Comparator.comparing(LockInfo::longestWait)
            .thenComparingInt(LockInfo::waiters)
            .thenComparing(StoredLocks::longestHold)
            .reversed()
            .thenComparing(LockInfo::name);

    private final Servers servers;
    private final Keys keys;

    StoredLocks(LockSettings settings) {
        servers = Servers.find(settings);
        keys = servers.keys();
    }

    /** Finds out where the primaries are now. */
    void refresh() {
        servers.refresh();
    }

    /** Returns every lock, or throws: a list that lacks one primary's locks would hide the stuck one. */
    List<LockInfo> list() {
        servers.requireBuckets(BUCKETS_TO_SAMPLE);
        // SCAN may give a key twice.
        Map<String, LockInfo> locks = new HashMap<>();
        for (HostAndPort primary : servers.topology().primaries()) {
            String cursor = "0";
            do {
                List<?> page = (List<?>) servers.ask(
                        primary,
                        new CommandArguments(Command.SCAN)
                                .addObjects(cursor, "MATCH", keys.allLocks(), "COUNT", KEYS_AT_ONCE));
                cursor = Replies.text(page.get(0));
                List<String> names = ((List<?>) page.get(1))
                        .stream().map(key -> Keys.nameOf(Replies.text(key))).toList();
                findAll(primary, names).forEach(lock -> locks.put(lock.name(), lock));
            } while (!cursor.equals("0"));
        }
        return locks.values().stream().sorted(LONGEST_WAIT_FIRST).toList();
    }

    /** The first command loads the script. One that fails, as for a slot that is moving, is tried again alone. */
    private List<LockInfo> findAll(HostAndPort primary, List<String> names) {
        List<CommandArguments> commands = new ArrayList<>();
        names.forEach(name -> commands.add(command(Script.INSPECT, commands.isEmpty(), keys.of(name))));
        List<Object> replies = servers.askAll(primary, commands);
        List<LockInfo> locks = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            Object reply = replies.get(i);
            (reply instanceof JedisDataException ? find(name) : RedisInspector.describe(name, reply))
                    .ifPresent(locks::add);
        }
        return locks;
    }

    Optional<LockInfo> find(String name) {
        return RedisInspector.describe(name, run(Script.INSPECT, name));
    }

    /** Does what {@code LockInspector.forceRelease} does. */
    boolean release(String name, long token) {
        return run(Script.REVOKE, name, Argument.of(Tokens.baseOf(token))) instanceof byte[];
    }

    /** Tells whether a release could tell the holder. It publishes to a channel that no node has. */
    boolean mayPublish(String name) {
        int bucket = keys.of(name).bucket();
        return servers.askOwner(bucket, Script.CHECK.command(keys.absentKeyOf(bucket), keys.channel("lock-cli")))
                instanceof Long;
    }

    private Object run(Script script, String name, Argument... arguments) {
        Keys.Key key = keys.of(name);
        return servers.askOwner(key.bucket(), command(script, true, key, arguments));
    }

    private static CommandArguments command(Script script, boolean withSource, Keys.Key key, Argument... arguments) {
        return script.command(withSource, List.of(new Call(script, key, arguments, 0, reply -> {}, failure -> {})));
    }

    private static Duration longestHold(LockInfo lock) {
        Duration longest = Duration.ZERO;
        for (Holder holder : lock.holders()) {
            longest = holder.age().compareTo(longest) > 0 ? holder.age() : longest;
        }
        return longest;
    }

    @Override
    public void close() {
        servers.close();
    }
}
