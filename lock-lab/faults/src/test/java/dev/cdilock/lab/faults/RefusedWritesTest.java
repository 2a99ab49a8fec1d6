package dev.cdilock.lab.faults;

import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.rig.Client;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Wiring;
import dev.cdilock.testkit.RedisCluster;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.JedisClientConfig;

/** Redis answers and takes no write. The node finds that out, and the end of it, without a call. */
@Tag("protocol")
@Tag("wide")
final class RefusedWritesTest extends Faults {
    @ParameterizedTest
    @CsvSource({"maxmemory, 1, OOM", "min-replicas-to-write, 1, NOREPLICAS"})
    void aNodeIsNotReadyWhileRedisRefusesWrites(String setting, String value, String cause) {
        RedisServer redis = scene.server("--maxmemory-policy", "noeviction");
        TestNode node = scene.node(redis);

        assertNotReadyBetween(
                node,
                cause,
                () -> redis.command("CONFIG", "SET", setting, value),
                () -> redis.command("CONFIG", "SET", setting, "0"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 200})
    void aNodeIsNotReadyWhileRedisIsAReplica(int recoveryMillis) {
        RedisServer redis = scene.server();
        RedisServer other = scene.server();
        TestNode node = scene.node(redis, settings -> settings.withRecoveryWindow(ofMillis(recoveryMillis)));

        assertNotReadyBetween(
                node,
                "READONLY",
                () -> redis.command("REPLICAOF", "127.0.0.1", String.valueOf(other.port())),
                () -> redis.command("REPLICAOF", "NO", "ONE"));
    }

    @Test
    void aNodeIsNotReadyWhileOnePrimaryOfAClusterIsFull() {
        RedisCluster cluster = scene.own(RedisCluster.start(2, 0, "--cluster-node-timeout", "15000"));
        TestNode node = scene.node(
                Site.of(cluster), Client.JEDIS_CLUSTER, Wiring.patient().build(), UnaryOperator.identity());
        RedisServer full = cluster.nodes().get(1);

        assertNotReadyBetween(
                node,
                "OOM",
                () -> full.command("CONFIG", "SET", "maxmemory", "1"),
                () -> full.command("CONFIG", "SET", "maxmemory", "0"));
    }

    /** Without recovery nothing else looks at the address again. */
    @Test
    void aNodeLeavesAServerThatAnswersMasterdownForTheOneThatItsAddressLeadsToNow() {
        scene.allowTombstones();
        RedisServer old = scene.server("--replica-serve-stale-data", "no");
        RedisServer heir = scene.server();
        RedisServer gone = scene.server();
        gone.kill();
        AtomicInteger port = new AtomicInteger(old.port());
        JedisClientConfig config = Wiring.patient()
                .hostAndPortMapper(address -> Site.address(port.get()))
                .build();
        TestNode node = scene.node(
                Site.of(heir), Client.JEDIS_POOL, config, settings -> settings.withRecoveryWindow(Duration.ZERO));

        port.set(heir.port());
        old.command("CONFIG", "SET", "replica-read-only", "no");
        old.command("REPLICAOF", "127.0.0.1", String.valueOf(gone.port()));

        node.named(DISH)
                .run(lease ->
                        assertThat(heir.command("EXISTS", scene.key(DISH))).isEqualTo(1L));
    }

    private void assertNotReadyBetween(TestNode node, String cause, Runnable fault, Runnable cure) {
        assertThat(node.isReady()).isTrue();

        fault.run();
        await("the node not to be ready").until(() -> !node.isReady());
        scene.awaitWarnings(1);
        throughout(ofMillis(1_500), () -> assertThat(node.isReady()).isFalse());
        cure.run();

        await("the node to be ready").until(node::isReady);
        assertThat(scene.warnings()).singleElement().asString().contains(cause);
        node.warmedUp();
    }
}
