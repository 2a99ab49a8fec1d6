package dev.cdilock.lab.rig;

import static dev.cdilock.lab.rig.Waits.result;

import dev.cdilock.testkit.RedisCluster;
import dev.cdilock.testkit.RedisSentinels;
import dev.cdilock.testkit.RedisServer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;

/** One deployment of each topology, for tests that leave the servers healthy. They end with the JVM. */
public final class SharedSites {
    private static final Map<Topology, FutureTask<Site>> SITES = Map.of(
            Topology.STANDALONE, new FutureTask<>(() -> Site.of(RedisServer.start())),
            Topology.SENTINEL, new FutureTask<>(() -> fixed(Site.of(RedisSentinels.start(0)))),
            Topology.CLUSTER, new FutureTask<>(() -> fixed(Site.of(RedisCluster.start(3, 0, patientCluster())))));

    private SharedSites() {}

    public static Site of(Topology topology) {
        FutureTask<Site> site = SITES.get(topology);
        site.run();
        return result(site);
    }

    /** Keeps a slow machine from looking like a dead node. */
    private static String[] patientCluster() {
        return new String[] {"--cluster-node-timeout", "15000"};
    }

    /** Without replicas the primaries never change, so they are looked up once. */
    private static Site fixed(Site site) {
        List<RedisServer> primaries = site.primaries().get();
        return new Site(site.topology(), site.seeds(), site.masterName(), () -> primaries);
    }
}
