package dev.cdilock.internal.redis;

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
        for (int bucket = 0; bucket < Keys.BUCKETS; bucket++) {
            HostAndPort owner = provider.getNode(JedisClusterCRC16.getSlot(Integer.toString(bucket)));
            if (owner != null) {
                table.set(bucket, owner);
            }
        }
        listPrimaries();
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

    /** Asks the primaries in turn. Jedis would always ask its first seed, whose view is stale if it is cut off. */
    @Override
    public void refresh() {
        List<HostAndPort> known = primaries;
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
    public void moved(int bucket, HostAndPort primary) {
        if (!primary.equals(table.getAndSet(bucket, primary))) {
            listPrimaries();
        }
    }
}
