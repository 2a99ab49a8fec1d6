package dev.cdilock.internal.cdi.boot;

import java.util.Set;

/** The bean types that an application may produce its Redis as. */
public final class RedisClients {
    /** By name, so that a Jedis that lacks one of them is refused with its reason when the node starts. */
    private static final Set<String> TYPES = Set.of(
            "redis.clients.jedis.JedisPool",
            "redis.clients.jedis.JedisSentinelPool",
            "redis.clients.jedis.UnifiedJedis");

    private RedisClients() {}

    public static boolean include(String typeName) {
        return TYPES.contains(typeName);
    }
}
