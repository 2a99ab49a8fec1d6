package dev.cdilock.lab.history.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.history.journal.Style;
import dev.cdilock.lab.history.journal.Tally;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Each seed puts a fault that loses data first in the servers' schedule. */
class ShortRunTest {
    private static final long GRANTS = 5_000;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    @Test
    void everyRuleHoldsOnAStandaloneRedis() throws Exception {
        assertClean(Topology.STANDALONE, 2, 20, "Redis restarted empty");
    }

    @Test
    @Tag("wide")
    void everyRuleHoldsOnSentinel() throws Exception {
        assertClean(Topology.SENTINEL, 22, 30, "failover to a stale replica");
    }

    @Test
    @Tag("wide")
    void everyRuleHoldsOnCluster() throws Exception {
        assertClean(Topology.CLUSTER, 9, 30, "failover to a stale replica");
    }

    private void assertClean(Topology topology, long seed, long faults, String serverFault) throws Exception {
        Outcome outcome = Run.of(Plan.of(topology, seed, GRANTS, faults, folder));

        assertThat(outcome.violations().stream().limit(5))
                .as("violations; the evidence is in %s", folder)
                .isEmpty();
        assertThat(outcome.count(Tally.GRANTED)).isGreaterThanOrEqualTo(GRANTS);
        assertThat(outcome.faultCount()).isGreaterThanOrEqualTo(faults);
        assertThat(outcome.faults()).containsKey(serverFault);
        assertThat(outcome.namesByStyle()).containsOnlyKeys(Style.values());
        assertThat(outcome.handOffs()).isPositive();
        assertThat(outcome.writes()).isPositive();
    }
}
