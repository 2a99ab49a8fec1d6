package dev.cdilock.internal.redis.script;

import dev.cdilock.internal.store.Demand;
import dev.cdilock.internal.store.Merges;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Terms;
import dev.cdilock.testkit.RedisServer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;

/** The real scripts on a real Redis, with the test's clock in place of Redis's, and their messages kept in a list. */
final class ClockedScripts implements AutoCloseable {
    static final String KEY = "cdilock:{579}:lock:a";
    static final String COUNTER = "cdilock:{579}:token:";

    static final String RECORD = "cdilock:{0}:primary:";
    static final String ROSTER = "cdilock:{0}:nodes:";
    private static final Argument LABEL = Argument.of("0 0 host method");
    private static final String PRELUDE = """
            local real = redis
            local function through(call)
              return function(command, ...)
                local args = {...}
                if command == 'TIME' then return real.call('HMGET', 'test', 'seconds', 'micros') end
                if command == 'PUBLISH' then return real.call('RPUSH', 'messages', args[1] .. ' ' .. args[2]) end
                if command == 'PEXPIRE' then return 1 end
                if command == 'SET' and args[#args - 1] == 'PX' then
                  local reply = call('SET', unpack(args, 1, #args - 2))
                  if reply then real.call('HSET', 'test', 'ttl', args[#args]) end
                  return reply
                end
                return call(command, ...)
              end
            end
            local redis = {call = through(real.call), pcall = through(real.pcall), error_reply = real.error_reply}
            """;

    final Jedis redis;
    private final Map<Script, String> shas = new HashMap<>();
    private final List<Run> runs = new ArrayList<>();
    private long millis = 1_800_000_000_000L;
    private long expiresAt = Long.MAX_VALUE;

    /** One run of a script. {@code before} and {@code after} are the values of its keys, empty if there is none. */
    record Run(
            Script script,
            long millis,
            List<String> keys,
            List<String> arguments,
            List<String> before,
            Object reply,
            List<String> after) {}

    ClockedScripts(RedisServer server) {
        redis = new Jedis("127.0.0.1", server.port());
        redis.flushAll();
        advance(0);
    }

    long millis() {
        return millis;
    }

    void advance(long by) {
        millis += by;
        redis.hset("test", Map.of("seconds", "" + millis / 1_000, "micros", "" + millis % 1_000 * 1_000));
        if (millis > expiresAt) {
            redis.del(KEY, ROSTER);
            expiresAt = Long.MAX_VALUE;
        }
    }

    Object acquire(String id, int attempt, int permits, long lease, long minHold) {
        return run(Script.ACQUIRE, id, "" + attempt, "" + permits, "" + lease, "" + minHold, "0 0 host method");
    }

    /** Renews with the token that the id's entry has, if it has one. */
    boolean renew(String id, long lease) {
        Matcher entry = Pattern.compile("\n[hor] " + Pattern.quote(id) + "(?: \\d+){4} (\\d+)")
                .matcher(String.valueOf(redis.get(KEY)));
        return renew(id, entry.find() ? Long.parseLong(entry.group(1)) : 0, lease);
    }

    boolean renew(String id, long tokenBase, long lease) {
        return run(Script.RENEW, id, "" + tokenBase, "" + lease, "0 0 host method")
                .equals(1L);
    }

    Object acquire(String id, int attempt, Terms terms, Demand demand) {
        return run(Script.ACQUIRE, ScriptArguments.toAcquire(id, attempt, terms, demand, LABEL));
    }

    boolean renew(Renewal renewal) {
        return (renewal.resizes()
                        ? run(Script.RESIZE, ScriptArguments.toResize(renewal, LABEL))
                        : run(Script.RENEW, ScriptArguments.toRenew(renewal, LABEL)))
                .equals(1L);
    }

    boolean reclaim(String id, long tokenBase, Terms terms, long opened, long ends) {
        return reclaim(new Renewal(id, tokenBase, terms, 0, false, Merges.NONE), opened, ends);
    }

    boolean reclaim(Renewal renewal, long opened, long ends) {
        return run(Script.RECLAIM, ScriptArguments.toReclaim(renewal, "" + opened, Argument.of(ends), LABEL))
                .equals(1L);
    }

    boolean release(String id, boolean tombstone, boolean unreceived) {
        return run(Script.RELEASE, id, tombstone ? "1" : "0", unreceived ? "1" : "0")
                .equals(1L);
    }

    Object revoke(Object token) {
        return run(Script.REVOKE, token.toString());
    }

    /** Takes the messages published since the last call, each after its channel and a space. */
    List<String> messages() {
        List<String> messages = redis.lrange("messages", 0, -1);
        redis.del("messages");
        return messages;
    }

    private Object run(Script script, Argument[] arguments) {
        return run(
                script,
                Stream.of(arguments)
                        .map(argument -> Replies.text(argument.getRaw()))
                        .toArray(String[]::new));
    }

    Object onRoster(Script script, List<String> arguments) {
        return run(script, List.of(RECORD, ROSTER), arguments.toArray(String[]::new));
    }

    private Object run(Script script, String... arguments) {
        return run(script, script.equals(Script.RENEW) ? List.of(KEY) : List.of(KEY, COUNTER), arguments);
    }

    private Object run(Script script, List<String> keys, String[] arguments) {
        String sha = shas.computeIfAbsent(script, absent -> redis.scriptLoad(PRELUDE + script.source()));
        List<String> before = valuesOf(keys);
        Object reply = redis.evalsha(sha, keys, List.of(arguments));
        runs.add(new Run(script, millis, keys, List.of(arguments), before, reply, valuesOf(keys)));
        String ttl = redis.hget("test", "ttl");
        if (ttl != null) {
            expiresAt = millis + Long.parseLong(ttl);
            redis.hdel("test", "ttl");
        }
        return reply;
    }

    private List<String> valuesOf(List<String> keys) {
        return redis.mget(keys.toArray(String[]::new)).stream()
                .map(value -> value == null ? "" : value)
                .toList();
    }

    List<Run> runs() {
        return runs;
    }

    @Override
    public void close() {
        redis.close();
    }
}
