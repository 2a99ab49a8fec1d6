package dev.cdilock.lab.history.client;

import dev.cdilock.redis.RedisLocks;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.JedisCluster;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.JedisSentinelPool;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.RedisClusterClient;
import redis.clients.jedis.RedisSentinelClient;
import redis.clients.jedis.UnifiedJedis;

/** The Jedis pools and clients that an application may hand to the lock. */
public enum ClientKind {
    JEDIS_POOL,
    REDIS_CLIENT,
    JEDIS_SENTINEL_POOL,
    REDIS_SENTINEL_CLIENT,
    JEDIS_CLUSTER,
    REDIS_CLUSTER_CLIENT;

    private static final String HOST = "127.0.0.1";

    /** Takes what {@link #newClient} returns. */
    @SuppressWarnings("deprecation")
    public static RedisLocks.Builder builderOn(Object client) {
        if (client instanceof JedisPool pool) {
            return RedisLocks.builder(pool);
        }
        return client instanceof JedisSentinelPool pool
                ? RedisLocks.builder(pool)
                : RedisLocks.builder((UnifiedJedis) client);
    }

    /**
     * Makes a client with Jedis's defaults.
     *
     * @param entryPorts the server, the Sentinels or the cluster's nodes
     * @param detours for each server's port, the port to connect to in its place
     */
    @SuppressWarnings("deprecation") // the older pools are what many applications have
    public Object newClient(List<Integer> entryPorts, String masterName, Map<Integer, Integer> detours) {
        JedisClientConfig config = DefaultJedisClientConfig.builder()
                .hostAndPortMapper(
                        server -> new HostAndPort(HOST, detours.getOrDefault(server.getPort(), server.getPort())))
                .build();
        Set<HostAndPort> entries =
                entryPorts.stream().map(port -> new HostAndPort(HOST, port)).collect(Collectors.toSet());
        HostAndPort only = entries.iterator().next();
        return switch (this) {
            case JEDIS_POOL -> new JedisPool(only, config);
            case REDIS_CLIENT ->
                RedisClient.builder().hostAndPort(only).clientConfig(config).build();
            case JEDIS_SENTINEL_POOL -> new JedisSentinelPool(masterName, entries, config, config);
            case REDIS_SENTINEL_CLIENT ->
                RedisSentinelClient.builder()
                        .masterName(masterName)
                        .sentinels(entries)
                        .clientConfig(config)
                        .sentinelClientConfig(config)
                        .build();
            case JEDIS_CLUSTER -> new JedisCluster(entries, config);
            case REDIS_CLUSTER_CLIENT ->
                RedisClusterClient.builder().nodes(entries).clientConfig(config).build();
        };
    }
}
