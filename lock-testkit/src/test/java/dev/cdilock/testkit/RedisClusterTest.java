package dev.cdilock.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class RedisClusterTest {
    private static RedisCluster cluster;

    @BeforeAll
    static void start() {
        cluster = RedisCluster.start(3, 1, "--requirepass", "secret");
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @Test
    void aSlotMovesKeyByKey() {
        int slot = cluster.slotOf("{a}");
        RedisServer source = cluster.primaryOf(slot);
        RedisServer target = cluster.primaryOf(0);
        source.command("MSET", "{a}1", "one", "{a}2", "two");

        SlotMigration migration = cluster.beginMigration(slot, target);
        migration.move("{a}1");
        assertThat(migration.remainingKeys()).containsExactly("{a}2");
        assertThatThrownBy(() -> source.command("GET", "{a}1")).hasMessageContaining("ASK");

        migration.finish();
        assertThatThrownBy(() -> source.command("GET", "{a}2")).hasMessageContaining("MOVED");
        assertThat(cluster.primaryOf(slot)).isSameAs(target);
        assertThat(target.command("GET", "{a}2")).isEqualTo("two");
    }

    @Test
    void aReplicaTakesOverAndHandsBack() {
        int slot = cluster.slotOf("c");
        RedisServer first = cluster.primaryOf(slot);
        RedisServer replica = cluster.replicasOf(first).get(0);
        first.command("SET", "c", "value");
        await().until(() -> replica.command("CLUSTER", "COUNTKEYSINSLOT", String.valueOf(slot))
                .equals(1L));

        assertThat(cluster.failover(first)).isSameAs(replica).isSameAs(cluster.primaryOf(slot));
        assertThat(replica.command("APPEND", "c", "s")).isEqualTo(6L);

        assertThat(cluster.switchOver(replica)).isSameAs(first).isSameAs(cluster.primaryOf(slot));
        assertThat(first.command("GET", "c")).isEqualTo("values");
    }

    @Test
    void onlyAPrimaryCanFailOverOrReceiveASlot() {
        RedisServer replica = cluster.replicasOf(cluster.primaryOf(0)).get(0);
        assertThatThrownBy(() -> cluster.failover(replica)).hasMessageContaining("not a primary");
        assertThatThrownBy(() -> cluster.beginMigration(0, replica)).hasMessageContaining("another primary");
    }
}
