package dev.cdilock.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.resps.Slowlog;

/** Every script run on one Redis, timed by Redis itself in its slow log. The log is read only once, at the end. */
final class ScriptLog implements AutoCloseable {
    /** Below any script's time. Zero would also log each command inside a script, at that script's expense. */
    private static final int THRESHOLD_MICROS = 3;

    private static final int MOST_ENTRIES = 5_000_000;
    private static final int TIMEOUT_MILLIS = 60_000;

    private final Jedis redis;
    private final NavigableMap<Long, Phase> phaseByFirstId = new TreeMap<>();

    /** Starts with an empty log, in the first phase. */
    ScriptLog(int port) {
        redis = new Jedis(
                Subject.HOST,
                port,
                DefaultJedisClientConfig.builder()
                        .serverDefaultProtocol()
                        .timeoutMillis(TIMEOUT_MILLIS)
                        .build());
        redis.configSet("slowlog-max-len", Integer.toString(MOST_ENTRIES));
        redis.configSet("slowlog-log-slower-than", Integer.toString(THRESHOLD_MICROS));
        redis.slowlogReset();
        phaseByFirstId.put(0L, Phase.GATHERING);
    }

    void begin(Phase phase) {
        List<Slowlog> newest = redis.slowlogGet(1);
        phaseByFirstId.put(newest.isEmpty() ? 0 : newest.get(0).getId() + 1, phase);
    }

    List<Run> runs() {
        ScriptNames names = new ScriptNames();
        List<Run> runs = new ArrayList<>();
        for (Slowlog entry : redis.slowlogGet(MOST_ENTRIES)) {
            List<String> words = entry.getArgs();
            if (words.size() > 3 && words.get(0).toLowerCase(Locale.ROOT).startsWith("eval")) {
                Phase phase = Objects.requireNonNull(phaseByFirstId.floorEntry(entry.getId()))
                        .getValue();
                runs.add(new Run(phase, names.of(words.get(1)), words.get(3), entry.getExecutionTime()));
            }
        }
        return runs;
    }

    @Override
    public void close() {
        redis.close();
    }

    enum Phase {
        GATHERING,
        RESTING,
        VISITING,
        REPLACING,
        DRAINING
    }

    /** @param key the script's first key */
    record Run(Phase phase, String script, String key, long micros) {}
}
