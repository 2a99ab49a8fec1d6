package dev.cdilock.internal.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dsimulation.seeds=N} runs more seeds, and {@code -Dsimulation.seed=N} runs that one alone. */
class SimulationTest {
    private static final long FIRST_SEED = Long.getLong("simulation.seed", 1);
    private static final int SEEDS =
            Long.getLong("simulation.seed") != null ? 1 : Integer.getInteger("simulation.seeds", 3_000);

    @Test
    void theGuaranteesHoldAfterEveryStepAndNothingIsLeft() {
        assertThat(Simulation.check(FIRST_SEED, SEEDS)).as("grants").isGreaterThan(SEEDS);
    }

    @Test
    void theyAlsoHoldWhenAnErrorEndsAnyCallInsideTheEngine(@TempDir Path noPatches) throws Throwable {
        assertThat(new AlteredEngine(noPatches, true).check(FIRST_SEED, SEEDS))
                .as("grants")
                .isGreaterThan(SEEDS);
    }

    @Test
    void aSeedReplaysExactly() {
        for (long seed = 1; seed <= 30; seed++) {
            assertThat(Simulation.trace(seed))
                    .hasSizeGreaterThan(20)
                    .isEqualTo(Simulation.trace(seed))
                    .isNotEqualTo(Simulation.trace(seed + 1));
        }
    }
}
