package dev.cdilock.redis;

import dev.cdilock.Lease;
import dev.cdilock.LockInspector;
import dev.cdilock.LockListener;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.Locks;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.node.Node;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.JedisSentinelPool;
import redis.clients.jedis.UnifiedJedis;

/**
 * {@link Locks} for code that runs outside CDI. Each instance is one node with its own threads and connections, so
 * build one and share it.
 *
 * <pre>{@code
 * try (RedisLocks locks = RedisLocks.builder(pool).build()) {
 *     locks.named("report").run(lease -> writeReport(lease.fencingToken()));
 * }
 * }</pre>
 *
 * <p>The node makes its own connections with the client's factory. It borrows none, and never closes the client.
 * It sees no transactions, so commit inside the block.
 */
public final class RedisLocks implements Locks, AutoCloseable {
    private final Node node;
    private final Locks locks;

    private RedisLocks(Node node) {
        this.node = node;
        locks = BlockLocks.outsideCdi(node.engine());
    }

    /** Starts a builder on a standalone Redis. */
    @SuppressWarnings("deprecation") // Jedis deprecates its pools, and applications still use them
    public static Builder builder(JedisPool pool) {
        return new Builder(pool);
    }

    /** Starts a builder on the primary that Sentinel names. */
    @SuppressWarnings("deprecation")
    public static Builder builder(JedisSentinelPool pool) {
        return new Builder(pool);
    }

    /**
     * Starts a builder on a {@code RedisClient}, {@code RedisSentinelClient}, {@code RedisClusterClient} or
     * {@code JedisCluster}.
     */
    public static Builder builder(UnifiedJedis client) {
        return new Builder(client);
    }

    /**
     * Starts a builder on a server or a Cluster, {@code redis[s]://[[user]:password@]host[:port][,host...][/database]},
     * or on Sentinels, {@code redis[s]-sentinel://host[:port][,host...]#master}. The settings can add a login and a CA.
     */
    public static Builder builder(URI url) {
        return new Builder(url);
    }

    @Override
    public LockRequest named(String... names) {
        return locks.named(names);
    }

    @Override
    public Lease current() {
        return locks.current();
    }

    /** Returns a view of the locks of all nodes with this node's Redis and prefix. */
    public LockInspector inspector() {
        return node.inspector();
    }

    /**
     * Shuts the node down. Waiters fail at once, unless their thread is inside a block. Running blocks and leaders get
     * {@code cdilock.shutdown-wait} to end, and other leases the grace. Those still open then are lost but not released,
     * since their holders may still be working: they expire in Redis.
     */
    @Override
    public void close() {
        node.close();
    }

    /** Collects a node's settings and listeners. */
    public static final class Builder {
        private final Object client;
        private final List<LockListener> listeners = new ArrayList<>();
        private LockSettings settings = LockSettings.defaults();

        private Builder(Object client) {
            this.client = Objects.requireNonNull(client, "client");
        }

        /** Replaces the default settings. The builder's client is used whatever their Redis URL and nodes are. */
        public Builder settings(LockSettings settings) {
            this.settings = Objects.requireNonNull(settings, "settings");
            return this;
        }

        /** Adds a listener. */
        public Builder listener(LockListener listener) {
            listeners.add(Objects.requireNonNull(listener, "listener"));
            return this;
        }

        /**
         * Starts the node, and waits at most 5 s for it to connect. If Redis is down, the node works once it is up.
         *
         * @throws IllegalArgumentException if the URL or a Redis setting is wrong, or the client is of another kind
         * @throws IllegalStateException if Redis lacks a command that locks need, or Jedis is not of version 5.2 to 8
         */
        public RedisLocks build() {
            return new RedisLocks(Node.start(() -> client, settings, listeners));
        }
    }
}
