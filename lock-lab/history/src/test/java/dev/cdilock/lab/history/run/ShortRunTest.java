package dev.cdilock.lab.history.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cdilock.lab.history.journal.Style;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Each run goes on until it has lost data, or has shown what its test is about. */
@Tag("wide")
class ShortRunTest {
    private static final Goal GOAL = new Goal(5_000, 20, 1);
    private static final Setup STRICT = Setup.DEFAULTS.withStrictRecovery();
    private static final Path RELEASE = Path.of("../../target/release");

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    @Test
    void everyRuleHoldsOnAStandaloneRedis() throws Exception {
        assertThat(cleanRun(plan(Topology.STANDALONE, Setup.DEFAULTS)).losses().count())
                .isPositive();
    }

    @Test
    void strictNodesAreNeverInsideTogetherOnClusterAndTheDatabaseLosesNothing() throws Exception {
        Outcome outcome = cleanRun(plan(Topology.CLUSTER, STRICT.withDatabase()));
        assertThat(outcome.findings()).isEmpty();
        assertThat(outcome.losses().count()).isPositive();
        assertThat(outcome.deposits()).isPositive();
    }

    @Test
    void withReplicaAcksTwoLivePrimariesGiveNoSecondHolder() throws Exception {
        Rounds untilSplit = new Rounds(
                Duration.ofSeconds(15),
                Calm.PATIENCE,
                10,
                sofar -> sofar.faults().containsKey(TwoPrimaries.NAME));
        Setup setup = Setup.DEFAULTS.withReplicaAcks().withTwoPrimaries();
        Outcome outcome = cleanRun(Plan.of(Topology.SENTINEL, setup, 2, new Goal(Long.MAX_VALUE, 0, 0), folder)
                .in(untilSplit));
        assertThat(outcome.faults()).containsKey(TwoPrimaries.NAME);
        assertThat(outcome.findings()).isEmpty();
    }

    @Test
    void aNodeOfTheLastReleaseSharesEveryLockOnSentinel() throws Exception {
        assumeTrue(Files.exists(RELEASE.resolve("lock-impl.jar")), "run ./build-release first");
        cleanRun(plan(Topology.SENTINEL, Setup.DEFAULTS.withRelease(RELEASE)));
        assertThat(folder.resolve("client-0.0.log")).content().contains("release/lock-impl.jar");
    }

    private Plan plan(Topology topology, Setup setup) {
        return Plan.of(topology, setup, 2, GOAL, folder);
    }

    private Outcome cleanRun(Plan plan) throws Exception {
        Outcome outcome = Run.of(plan);

        assertThat(outcome.violations().stream().limit(5))
                .as("violations; the evidence is in %s", folder)
                .isEmpty();
        assertThat(outcome.namesByStyle()).containsOnlyKeys(Style.values());
        assertThat(outcome.handOffs()).isPositive();
        assertThat(outcome.writes()).isPositive();
        return outcome;
    }
}
