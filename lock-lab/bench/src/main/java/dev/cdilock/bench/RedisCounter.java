package dev.cdilock.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import redis.clients.jedis.Jedis;

/** A {@code GET} and a {@code SET} of one key, on a connection for each thread. */
final class RedisCounter implements Work {
    private final String key = "bench:" + UUID.randomUUID();
    private final List<Jedis> connections = new ArrayList<>();
    private final int port;

    RedisCounter(int port) {
        this.port = port;
        connect().set(key, "0");
    }

    private Jedis connect() {
        Jedis redis = new Jedis(Subject.HOST, port);
        connections.add(redis);
        return redis;
    }

    @Override
    public Runnable forThread(int thread) {
        Jedis redis = connect();
        return () -> redis.set(key, Long.toString(Long.parseLong(redis.get(key)) + 1));
    }

    @Override
    public OptionalLong total() {
        return OptionalLong.of(Long.parseLong(connections.get(0).get(key)));
    }

    @Override
    public void close() {
        connections.forEach(Jedis::close);
    }
}
