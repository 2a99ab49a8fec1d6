package dev.cdilock.lab.topology;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.result;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cdilock.HeldLease;
import dev.cdilock.LockSettings;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Client;
import dev.cdilock.lab.rig.Scene;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.Tasks;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.testkit.RedisCluster;
import dev.cdilock.testkit.RedisSentinels;
import dev.cdilock.testkit.RedisServer;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import redis.clients.jedis.DefaultJedisClientConfig;

/** The primary changes under load, with {@code replica-acks} at 1 and one replica to each primary. */
@Tag("wide")
final class FailoverTest {
    private static final String DISH = "dish";

    enum Cause {
        KILLED,
        FROZEN,
        PLANNED
    }

    @RegisterExtension
    final Scene scene = new Scene();

    @ParameterizedTest
    @EnumSource
    void onSentinelHoldersKeepTheirLeasesOrAreToldAndWaitersGoOn(Cause cause) {
        RedisSentinels group = scene.own(RedisSentinels.start(1));
        RedisServer old = group.primary();

        survive(Site.of(group), Client.JEDIS_SENTINEL_POOL, Client.REDIS_SENTINEL_CLIENT, () -> {
            switch (cause) {
                case KILLED -> group.failover();
                case FROZEN -> {
                    old.freeze();
                    await("the Sentinels to replace the primary")
                            .until(() -> !group.primary().equals(old));
                    old.thaw();
                }
                // The old primary goes on accepting writes for several seconds after this.
                case PLANNED -> {
                    await("a Sentinel to accept")
                            .ignoreExceptionsInstanceOf(IllegalStateException.class)
                            .until(() -> "OK"
                                    .equals(group.sentinels()
                                            .get(0)
                                            .command("SENTINEL", "FAILOVER", group.masterName())));
                    await("the new primary").until(() -> !group.primary().equals(old));
                }
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void onClusterHoldersKeepTheirLeasesOrAreToldAndWaitersGoOn(Cause cause) {
        RedisCluster cluster = scene.own(RedisCluster.start(3, 1));
        int slot = cluster.slotOf(scene.key(DISH));

        survive(Site.of(cluster), Client.JEDIS_CLUSTER, Client.REDIS_CLUSTER_CLIENT, () -> {
            RedisServer old = cluster.primaryOf(slot);
            switch (cause) {
                case KILLED -> cluster.failover(old);
                case FROZEN -> {
                    old.freeze();
                    await("the cluster to replace the primary")
                            .until(() -> !cluster.primaryOf(slot).equals(old));
                    old.thaw();
                }
                case PLANNED -> cluster.switchOver(old);
            }
        });
    }

    private void survive(Site site, Client oldClient, Client newClient, Runnable failover) {
        scene.allowTombstones();
        List<TestNode> nodes = List.of(node(site, oldClient), node(site, newClient));
        Load load = scene.own(new Load(nodes));
        load.awaitProgress();
        Caller longHolder = holding(nodes.get(0).named(DISH));
        Caller waiter = asking(nodes.get(1).named(DISH).maxWait(ofMinutes(2)));
        nodes.get(0).awaitQueued(DISH, 1);
        Caller shortHolder = holding(nodes.get(1).named("snack").lease(ofSeconds(3)));
        Future<Boolean> overlapped = Tasks.start(() -> {
            try (HeldLease next =
                    nodes.get(0).named("snack").maxWait(ofMinutes(2)).acquire()) {
                return shortHolder.awaitEntry().isValid() && next.isValid();
            }
        });

        failover.run();
        load.awaitProgress();

        assertThat(waiter.hasEntered()).isFalse();
        longHolder.release();
        assertThat(waiter.awaitEntry().fencingToken())
                .isGreaterThan(longHolder.awaitEntry().fencingToken());
        waiter.release();
        if (catchThrowable(shortHolder::release) != null) {
            shortHolder.awaitLoss();
        }
        assertThat(result(overlapped)).isFalse();
        load.stopAndCheck();
    }

    /** With Jedis's default timeouts, which bound how long its own look-up of the topology may hang on a frozen server. */
    private TestNode node(Site site, Client client) {
        return scene.node(
                site,
                client,
                DefaultJedisClientConfig.builder().build(),
                settings -> settings.withReplicaAcks(1)
                        .withGrace(LockSettings.defaults().grace()));
    }
}
