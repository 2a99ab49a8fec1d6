package dev.cdilock.internal.redis;

import dev.cdilock.internal.redis.Discovery.Found;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.exceptions.JedisConnectionException;

/**
 * The topology of a Redis that the settings name. It looks like one unnamed server until the first attempt to connect
 * has found out what it is, so no call reaches a Cluster's node as if that stood alone.
 */
final class DiscoveredTopology implements Topology {
    private final Discovery discovery;
    private volatile @Nullable Found found;
    private volatile boolean closed;

    DiscoveredTopology(Discovery discovery) {
        this.discovery = discovery;
    }

    @Override
    public Connection connect(HostAndPort address) throws Exception {
        Found known = found;
        Topology topology = (known != null ? known : discover()).topology();
        if (address.equals(UNNAMED) && !topology.primaries().contains(UNNAMED)) {
            throw new JedisConnectionException("its primaries have only just been found");
        }
        return topology.connect(address);
    }

    /** Threads that wait here would otherwise wait for the same hosts. */
    private synchronized Found discover() {
        Found known = found;
        if (known == null) {
            if (closed) {
                throw new JedisConnectionException("the connection is closed");
            }
            known = discovery.find();
            found = known;
            if (closed) {
                known.closer().run();
            }
        }
        return known;
    }

    @Override
    public HostAndPort primary(int bucket) {
        Found known = found;
        return known == null ? UNNAMED : known.topology().primary(bucket);
    }

    @Override
    public List<HostAndPort> primaries() {
        Found known = found;
        return known == null ? List.of(UNNAMED) : known.topology().primaries();
    }

    @Override
    public void refresh(HostAndPort suspect) {
        Found known = found;
        if (known != null) {
            known.topology().refresh(suspect);
        }
    }

    @Override
    public @Nullable Sentinels sentinels() {
        Found known = found;
        return known == null ? null : known.topology().sentinels();
    }

    @Override
    public boolean isCluster() {
        Found known = found;
        return known != null && known.topology().isCluster();
    }

    @Override
    public void moved(int bucket, HostAndPort primary) {
        Found known = found;
        if (known != null) {
            known.topology().moved(bucket, primary);
        }
    }

    @Override
    public void close() {
        closed = true;
        Found known = found;
        if (known != null) {
            known.closer().run();
        }
    }
}
