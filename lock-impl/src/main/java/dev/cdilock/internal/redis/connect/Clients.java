package dev.cdilock.internal.redis.connect;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.redis.script.Keys;
import java.net.URI;
import java.util.function.Supplier;
import org.apache.commons.pool2.PooledObjectFactory;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisSentinelPool;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.providers.ClusterConnectionProvider;
import redis.clients.jedis.providers.PooledConnectionProvider;
import redis.clients.jedis.providers.SentineledConnectionProvider;
import redis.clients.jedis.util.Pool;

/** Gets a {@link Topology} out of each kind of Jedis client. It uses their factories and never closes them. */
@SuppressWarnings("deprecation") // applications still produce the pools
public final class Clients {
    private Clients() {}

    /** The supplier may also give a URL, or settings that name the Redis. */
    public static Topology topologyOf(Supplier<?> client, LockSettings settings) {
        try {
            Object source = client.get();
            if (source instanceof URI url) {
                return discover(Destination.of(url.toString(), settings), settings);
            }
            return source instanceof LockSettings naming ? discover(Destination.of(naming), settings) : of(source);
        } catch (RuntimeException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof JedisException) {
                    return new LateTopology(() -> makeAgain(client));
                }
            }
            throw e;
        }
    }

    /** Asks the Redis that the settings name what it is, and throws if it does not say. It blocks. */
    public static Topology find(LockSettings settings) {
        LateTopology topology = discover(Destination.of(settings), settings);
        topology.find();
        return topology;
    }

    private static LateTopology discover(Destination destination, LockSettings settings) {
        return new LateTopology(new Discovery(destination, new Keys(settings.prefix()))::find);
    }

    /** Sentinel and Cluster clients connect when they are made. */
    private static LateTopology.Found makeAgain(Supplier<?> client) {
        try {
            return new LateTopology.Found(of(client.get()), () -> {});
        } catch (RuntimeException e) {
            throw new JedisConnectionException("the application's Redis client could not be made", e);
        }
    }

    private static Topology of(@Nullable Object client) {
        Object source = client instanceof UnifiedJedis unified ? JedisInternals.providerOf(unified) : client;
        if (source instanceof JedisSentinelPool pool) {
            return new SinglePrimary(
                    pool::getCurrentHostMaster, address -> make(pool.getFactory()), JedisInternals.sentinelsOf(pool));
        }
        if (source instanceof Pool<?> pool) {
            return SinglePrimary.standalone(() -> make(pool.getFactory()));
        }
        if (source instanceof PooledConnectionProvider provider) {
            return SinglePrimary.standalone(() -> make(provider.getPool().getFactory()));
        }
        if (source instanceof SentineledConnectionProvider provider) {
            return new SinglePrimary(
                    provider::getCurrentMaster,
                    address -> connect(provider, address),
                    JedisInternals.sentinelsOf(provider));
        }
        if (source instanceof ClusterConnectionProvider provider) {
            return new ClusterSlots(provider);
        }
        throw new IllegalArgumentException("cdi-lock cannot use "
                + (client == null ? "null" : client.getClass().getName())
                + ": give it a JedisPool, JedisSentinelPool, RedisClient, RedisSentinelClient, RedisClusterClient"
                + " or JedisCluster");
    }

    /** In a failover the provider names the new primary a moment before it has that primary's pool. */
    private static Connection connect(SentineledConnectionProvider provider, HostAndPort address) throws Exception {
        Connection connection = make(JedisInternals.poolOf(provider).getFactory());
        // Jedis before 8 shows a connection's address nowhere else.
        if (!connection.toString().contains("{" + address + "}")) {
            connection.close();
            throw new JedisConnectionException("the Sentinel client is still switching to " + address);
        }
        return connection;
    }

    private static Connection make(PooledObjectFactory<?> factory) throws Exception {
        Object made = factory.makeObject().getObject();
        Connection connection = made instanceof Jedis jedis ? jedis.getConnection() : (Connection) made;
        connection.connect();
        return connection;
    }
}
