package dev.cdilock.internal.redis;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** The topology of a client that could not be made at start, as Sentinel and Cluster clients connect when made. */
final class LateTopology implements Topology {
    private final Supplier<Topology> maker;
    private volatile boolean making;
    private volatile Topology known;
    private volatile @Nullable RuntimeException failure;

    LateTopology(Supplier<Topology> maker, RuntimeException firstFailure) {
        this.maker = maker;
        failure = firstFailure;
        known = SinglePrimary.standalone(() -> {
            throw new JedisConnectionException("the application's Redis client could not be made", failure);
        });
    }

    @Override
    public void refresh(HostAndPort suspect) {
        if (failure == null) {
            known.refresh(suspect);
        } else if (startMaking()) {
            try {
                if (failure != null) {
                    known = maker.get();
                    failure = null;
                }
            } catch (RuntimeException e) {
                failure = e;
            } finally {
                making = false;
            }
        }
    }

    /** A lock would do, but unlocking is a call, which a full stack may not allow. */
    private synchronized boolean startMaking() {
        if (making) {
            return false;
        }
        making = true;
        return true;
    }

    @Override
    public HostAndPort primary(int bucket) {
        return known.primary(bucket);
    }

    @Override
    public List<HostAndPort> primaries() {
        return known.primaries();
    }

    @Override
    public Connection connect(HostAndPort address) throws Exception {
        return known.connect(address);
    }

    @Override
    public @Nullable Sentinels sentinels() {
        return known.sentinels();
    }

    @Override
    public boolean isCluster() {
        return known.isCluster();
    }

    @Override
    public void moved(int bucket, HostAndPort primary) {
        known.moved(bucket, primary);
    }
}
