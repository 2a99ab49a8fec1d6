package dev.cdilock.internal.simulation;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.internal.planted.EngineBug;
import dev.cdilock.internal.planted.PatchedCopy;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The simulation is worth something only if its usual seeds fail on a broken lock, and for the right reason. */
@Tag("long")
class PlantedBugsTest {
    private static final Path SOURCES = Path.of("src");
    private static final String TWO_HOLDERS = "conflicting leases|ends in its node before|tokens rise";

    @TempDir
    Path folder;

    @Test
    void itCatchesAReleaseWithoutTheOwnerCheck() throws IOException {
        PatchedCopy bug = new PatchedCopy(
                        Path.of("../lock-testkit/src/main/java"), "dev/cdilock/internal/memory/MemoryRedis.java")
                .replace(
                        "Holder holder = mine < 0 ? null : lock.holders.get(mine);\n        if (",
                        "mine = mine < 0 && lock.placeOf(id) < 0 && !lock.holders.isEmpty() ? 0 : mine;"
                                + " Holder holder = mine < 0 ? null : lock.holders.get(mine); if (");
        assertCaught(bug, false, TWO_HOLDERS);
    }

    @ParameterizedTest
    @CsvSource({
        "LEASE_COUNTED_FROM_THE_REPLY, " + TWO_HOLDERS,
        "STALE_PUSH_TRUSTED, " + TWO_HOLDERS,
        "NO_MARGIN_FOR_CLOCK_DRIFT, " + TWO_HOLDERS,
        "RECLAIM_REPORTED_EARLY, " + TWO_HOLDERS,
        "HAND_OFF_KEEPS_THE_TOKEN, tokens rise",
        "HAND_OFF_IGNORES_MIN_HOLD, minHold keeps others out",
        "HAND_OFF_IGNORES_TAKE, " + TWO_HOLDERS,
        "WINDOW_AWAITS_NOBODY, " + TWO_HOLDERS,
        "FLUSH_UNSEEN, " + TWO_HOLDERS,
        "NO_TOMBSTONE, a late request is barred",
        "LOSS_QUEUES_BEHIND_CALLBACKS, onLost queues behind nothing",
        "DEADLINE_QUEUES_BEHIND_CALLBACKS, a call ends within maxWait",
        "NO_RESET_AFTER_AN_ERROR, every call ends|an idle node keeps nothing|went from|no node spins",
        "ABANDONED_CALL_IS_KEPT, a closed lease is not valid|every call ends|an idle node keeps nothing|no node spins"
    })
    void itCatches(EngineBug bug, String broken) throws IOException {
        boolean withErrors = bug == EngineBug.NO_RESET_AFTER_AN_ERROR || bug == EngineBug.ABANDONED_CALL_IS_KEPT;
        assertCaught(bug.plantIn(SOURCES), withErrors, broken);
    }

    private void assertCaught(PatchedCopy bug, boolean withErrors, String broken) throws IOException {
        AlteredEngine engine = new AlteredEngine(bug.writeTo(folder), withErrors);
        assertThatThrownBy(() -> engine.check(1, 3_000))
                .hasMessageContaining("Replay it with -Dsimulation.seed=")
                .cause()
                .hasMessageFindingMatch(broken);
    }
}
