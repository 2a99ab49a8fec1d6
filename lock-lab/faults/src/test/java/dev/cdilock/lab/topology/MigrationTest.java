package dev.cdilock.lab.topology;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.SHORT_LEASE;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Client;
import dev.cdilock.lab.rig.Scene;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Wiring;
import dev.cdilock.testkit.RedisCluster;
import dev.cdilock.testkit.RedisServer;
import dev.cdilock.testkit.SlotMigration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A lock's slot moves to another primary. */
@Tag("wide")
final class MigrationTest {
    private static final String DISH = "dish";

    @RegisterExtension
    final Scene scene = new Scene();

    @Tag("protocol")
    @ParameterizedTest
    @EnumSource(names = {"REDIS_CLUSTER_CLIENT", "JEDIS_CLUSTER"})
    void aLeaseIsRenewedThroughAskAndMovedAndAWaiterOutlastsTryAgain(Client client) {
        RedisCluster cluster = cluster();
        Site site = Site.of(cluster);
        TestNode here = node(site, client);
        TestNode there = node(site, client);
        Caller holder = holding(here.named(DISH).lease(SHORT_LEASE));
        Caller waiter = asking(there.named(DISH));
        here.awaitQueued(DISH, 1);
        Runnable stillHeld = () -> throughout(SHORT_LEASE.plusMillis(200), () -> {
            holder.awaitEntry().ensureValid();
            assertThat(waiter.hasEntered()).isFalse();
        });

        SlotMigration migration = beginMigration(cluster, DISH);
        migration.move(scene.key(DISH));
        stillHeld.run();
        migration.move(scene.counterKey(DISH));
        stillHeld.run();
        migration.finish();
        stillHeld.run();

        holder.release();
        assertThat(waiter.awaitEntry().fencingToken())
                .isGreaterThan(holder.awaitEntry().fencingToken());
        waiter.release();
        assertThat(site.onEveryPrimary("INFO", "errorstats").toString())
                .contains("errorstat_ASK", "errorstat_TRYAGAIN", "errorstat_MOVED");
    }

    @Test
    void aFreeLockInAMovingSlotIsGrantedOnceTheSlotHasMoved() {
        RedisCluster cluster = cluster();
        Site site = Site.of(cluster);
        TestNode node = node(site, Client.REDIS_CLUSTER_CLIENT);
        node.named(DISH).acquire().close();
        SlotMigration migration = beginMigration(cluster, DISH);

        Caller caller = asking(node.named(DISH));
        await("TRYAGAIN")
                .until(() ->
                        site.onEveryPrimary("INFO", "errorstats").toString().contains("TRYAGAIN"));
        migration.finish();

        caller.release();
    }

    @Test
    void slotsMoveUnderLoadInEveryMode() {
        RedisCluster cluster = cluster();
        Site site = Site.of(cluster);
        Load load =
                scene.own(new Load(List.of(node(site, Client.REDIS_CLUSTER_CLIENT), node(site, Client.JEDIS_CLUSTER))));
        load.awaitProgress();

        for (String name : Load.names()) {
            beginMigration(cluster, name).finish();
        }

        load.awaitProgress();
        load.stopAndCheck();
    }

    private RedisCluster cluster() {
        scene.allowTombstones();
        return scene.own(RedisCluster.start(2, 0, "--cluster-node-timeout", "15000"));
    }

    private SlotMigration beginMigration(RedisCluster cluster, String name) {
        int slot = cluster.slotOf(scene.key(name));
        RedisServer source = cluster.primaryOf(slot);
        return cluster.beginMigration(
                slot, cluster.nodes().get(1 - cluster.nodes().indexOf(source)));
    }

    private TestNode node(Site site, Client client) {
        return scene.node(site, client, Wiring.patient().build(), UnaryOperator.identity());
    }
}
