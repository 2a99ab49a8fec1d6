package dev.cdilock.internal.redis.connect;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.exceptions.JedisConnectionException;

/**
 * A topology that is not known until Redis answers: that of a Redis which the settings name, or of a client that could
 * not be made at start. It looks like one unnamed server until an attempt to connect has found out what it is, so no
 * call reaches a Cluster's node as if that stood alone.
 */
final class LateTopology implements Topology {
    private static final Topology UNKNOWN = SinglePrimary.standalone(() -> {
        throw new JedisConnectionException("the connection is closed");
    });

    private final Supplier<Found> finder;
    private volatile Found found = new Found(UNKNOWN, () -> {});
    private volatile boolean closed;

    /** {@code closer} ends what was started for the topology. */
    record Found(Topology topology, Runnable closer) {}

    /** {@code finder} may block, and is asked again after it has thrown. */
    LateTopology(Supplier<Found> finder) {
        this.finder = finder;
    }

    @Override
    public Connection connect(HostAndPort address) throws Exception {
        find();
        if (address.equals(UNNAMED) && !primaries().contains(UNNAMED)) {
            throw new JedisConnectionException("its primaries have only just been found");
        }
        return found.topology().connect(address);
    }

    /** Threads that wait here would otherwise wait for the same hosts. */
    synchronized void find() {
        if (found.topology().equals(UNKNOWN) && !closed) {
            found = finder.get();
            if (closed) {
                close();
            }
        }
    }

    @Override
    public HostAndPort primary(int bucket) {
        return found.topology().primary(bucket);
    }

    @Override
    public List<HostAndPort> primaries() {
        return found.topology().primaries();
    }

    @Override
    public void refresh(HostAndPort suspect) {
        found.topology().refresh(suspect);
    }

    @Override
    public @Nullable Sentinels sentinels() {
        return found.topology().sentinels();
    }

    @Override
    public boolean isCluster() {
        return found.topology().isCluster();
    }

    @Override
    public void moved(int bucket, HostAndPort primary) {
        found.topology().moved(bucket, primary);
    }

    @Override
    public void close() {
        closed = true;
        found.closer().run();
    }
}
