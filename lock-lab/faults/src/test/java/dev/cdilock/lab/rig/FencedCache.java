package dev.cdilock.lab.rig;

import java.net.URI;
import java.util.Optional;
import redis.clients.jedis.RedisClient;

/** A cache in Redis that refuses a write with an older token than it has seen. */
public final class FencedCache implements AutoCloseable {
    /** Tokens are compared as padded text, since a Lua number cannot hold them. */
    private static final String PUT = """
            if (redis.call('HGET', KEYS[1], 'token') or '') > ARGV[2] then return 0 end
            redis.call('HSET', KEYS[1], 'value', ARGV[1], 'token', ARGV[2])
            return 1""";

    private final RedisClient redis;

    public FencedCache(URI url) {
        redis = RedisClient.builder()
                .hostAndPort(Site.address(url.getPort()))
                .clientConfig(Wiring.patient().build())
                .build();
    }

    public Optional<String> get(String name) {
        return Optional.ofNullable(redis.hget("cache:" + name, "value"));
    }

    public boolean put(String name, String value, long token) {
        return redis.eval(PUT, 1, "cache:" + name, value, "%020d".formatted(token))
                .equals(1L);
    }

    @Override
    public void close() {
        redis.close();
    }
}
