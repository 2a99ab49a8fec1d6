package dev.cdilock.lab.faults;

import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.result;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.LockSettings;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.testkit.RedisServer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** It runs alone, since renewing this many leases takes a good part of a core. */
@Tag("wide")
@Isolated
final class ManyLeasesTest extends Faults {
    @Test
    void aNodeReclaimsAHundredThousandLeases() {
        scene.allowTombstones();
        RedisServer redis = scene.server();
        TestNode node = scene.node(
                redis,
                settings ->
                        defaultGrace(settings).withLease(LockSettings.defaults().lease()));
        List<HeldLease> leases = new ArrayList<>();
        while (leases.size() < 100_000) {
            IntStream.range(leases.size(), leases.size() + 1_000)
                    .mapToObj(number -> node.named(DISH + number).acquireAsync().toCompletableFuture())
                    .toList()
                    .forEach(pending -> leases.add(result(pending)));
        }

        redis.restart();

        holding(node.named(DISH)).release();
        assertThat(leases.stream().filter(HeldLease::isValid).count()).isEqualTo(100_000);
        assertThat((Long) redis.command("DBSIZE")).isGreaterThan(100_000);
        leases.parallelStream().forEach(HeldLease::close);
    }
}
