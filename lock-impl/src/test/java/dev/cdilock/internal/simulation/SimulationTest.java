package dev.cdilock.internal.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** {@code -Dsimulation.seeds=N} runs more seeds, and {@code -Dsimulation.seed=N} prints all of one. */
class SimulationTest {
    @Test
    void theGuaranteesHoldAfterEveryStepAndNothingIsLeft() {
        Long only = Long.getLong("simulation.seed");
        if (only != null) {
            Simulation.trace(only).forEach(System.out::println);
        }
        int seeds = only != null ? 1 : Integer.getInteger("simulation.seeds", 4_000);

        assertThat(Simulation.check(only != null ? only : 1, seeds))
                .as("grants")
                .isGreaterThan(seeds);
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
