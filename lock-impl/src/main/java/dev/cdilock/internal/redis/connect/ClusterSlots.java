package dev.cdilock.internal.redis.connect;

import dev.cdilock.internal.redis.script.Keys;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import redis.clients.jedis.Connection;
import redis.clients.jedis.ConnectionPool;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.providers.ClusterConnectionProvider;
import redis.clients.jedis.util.JedisClusterCRC16;

/** A Cluster's primary for each bucket. It is a copy of the user's client's table, so that routing takes no lock. */
final class ClusterSlots implements Topology {
    private final ClusterConnectionProvider provider;
    private final AtomicReferenceArray<HostAndPort> table = new AtomicReferenceArray<>(Keys.BUCKETS);
    private final AtomicInteger refreshes = new AtomicInteger();
    private volatile List<HostAndPort> primaries = List.of(UNNAMED);

    ClusterSlots(ClusterConnectionProvider provider) {
        this.provider = provider;
        copyTable();
    }

    /** A slot with no known owner keeps its last one, or goes to any primary, which will redirect or refuse. */
    private void copyTable() {
        // The client may block while it renews its own table, so it is read outside the monitor.
        HostAndPort[] owners = new HostAndPort[Keys.BUCKETS];
        for (int bucket = 0; bucket < Keys.BUCKETS; bucket++) {
            owners[bucket] = provider.getNode(JedisClusterCRC16.getSlot(Integer.toString(bucket)));
        }
        synchronized (this) {
            for (int bucket = 0; bucket < Keys.BUCKETS; bucket++) {
                if (owners[bucket] != null) {
                    table.set(bucket, owners[bucket]);
                }
            }
            listPrimaries();
        }
    }

    private synchronized void listPrimaries() {
        List<HostAndPort> owners = IntStream.range(0, Keys.BUCKETS)
                .mapToObj(table::get)
                .filter(owner -> owner != null)
                .distinct()
                .sorted(Comparator.comparing(HostAndPort::toString))
                .toList();
        if (!owners.isEmpty()) {
            primaries = owners;
        }
    }

    @Override
    public HostAndPort primary(int bucket) {
        HostAndPort owner = table.get(bucket);
        return owner != null ? owner : primaries.get(0);
    }

    @Override
    public List<HostAndPort> primaries() {
        return primaries;
    }

    @Override
    public Connection connect(HostAndPort address) throws Exception {
        if (address.equals(UNNAMED)) {
            throw new JedisConnectionException("no node of the Cluster is known yet");
        }
        if (!provider.getNodes().containsKey(address.toString())) {
            // A node that is importing its first slot: this makes the client set up a pool for it.
            provider.getConnection(address).close();
        }
        ConnectionPool pool = provider.getNodes().get(address.toString());
        if (pool == null) {
            throw new JedisConnectionException(address + " is not in the Cluster");
        }
        return pool.getFactory().makeObject().getObject();
    }

    /** Asks the other primaries in turn. Jedis would always ask its first seed, whose view is stale if it is cut off. */
    @Override
    public void refresh(HostAndPort suspect) {
        List<HostAndPort> known = new ArrayList<>(primaries);
        if (known.size() > 1) {
            known.remove(suspect);
        }
        try (Connection witness = connect(known.get(Math.floorMod(refreshes.getAndIncrement(), known.size())))) {
            provider.renewSlotCache(witness);
        } catch (Exception unreachable) {
            provider.renewSlotCache();
        }
        copyTable();
    }

    @Override
    public boolean isCluster() {
        return true;
    }

    @Override
    public synchronized void moved(int bucket, HostAndPort primary) {
        if (!primary.equals(table.get(bucket))) {
            table.set(bucket, primary);
            listPrimaries();
        }
    }
}
