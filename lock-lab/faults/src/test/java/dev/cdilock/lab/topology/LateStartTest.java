package dev.cdilock.lab.topology;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Waits.PATIENCE;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.node.Node;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Client;
import dev.cdilock.lab.rig.Scene;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.Wiring;
import dev.cdilock.testkit.RedisCluster;
import dev.cdilock.testkit.RedisSentinels;
import dev.cdilock.testkit.RedisServer;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Sentinel and Cluster clients connect in their constructors, so their producers throw while Redis is down. These tests
 * start a node from a producer, as the CDI extension does.
 */
@Tag("wide")
final class LateStartTest {
    @RegisterExtension
    final Scene scene = new Scene();

    @ParameterizedTest
    @EnumSource(names = {"JEDIS_SENTINEL_POOL", "REDIS_SENTINEL_CLIENT"})
    void locksWorkOnceTheSentinelsAreUp(Client client) {
        RedisSentinels group = scene.own(RedisSentinels.start(0));

        startWithout(group.sentinels(), Site.of(group), client);
    }

    @ParameterizedTest
    @EnumSource(names = {"JEDIS_CLUSTER", "REDIS_CLUSTER_CLIENT"})
    void locksWorkOnceTheClusterIsUp(Client client) {
        RedisCluster cluster = scene.own(RedisCluster.start(2, 0, "--cluster-node-timeout", "15000"));

        startWithout(cluster.nodes(), Site.of(cluster), client);
    }

    private void startWithout(List<RedisServer> down, Site site, Client client) {
        down.forEach(RedisServer::kill);
        Supplier<Object> producer = () ->
                scene.own((AutoCloseable) client.open(site, Wiring.patient().build()));

        try (Node node = Node.start(producer, LockSettings.defaults(), List.of())) {
            LockRequest request = BlockLocks.outsideCdi(node.engine()).named("dish");
            assertThatThrownBy(request::tryAcquire).isInstanceOf(LockUnavailableException.class);
            Caller caller = asking(request.maxWait(PATIENCE));

            down.forEach(RedisServer::restart);

            caller.release();
        }
    }
}
