package dev.cdilock.lab.history.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    @Test
    void theSeedFixesTheFaultsAndWhatTheyDraw() throws InterruptedException {
        assertThat(draw(1, new FaultLog())).isEqualTo(draw(1, new FaultLog())).isNotEqualTo(draw(2, new FaultLog()));
    }

    @Test
    void everyKindComesUpInEachPassAndOnlyThoseThatStruckAreCounted() throws InterruptedException {
        FaultLog log = new FaultLog();
        draw(1, log);
        assertThat(log.counts()).containsOnlyKeys("cut", "pause").containsValue(4L);
        assertThat(log.size()).isEqualTo(8);
    }

    @Test
    void theLongRunIsTheDefaultAndIsSharedOutWithoutLoss() {
        Arguments arguments = Arguments.parse();
        assertThat(arguments.topologies()).containsExactly(Topology.values());
        assertThat(arguments.goalOfEach()).isEqualTo(new Goal(333_334, 167, 0));
    }

    @Test
    void badArgumentsAreRefusedByName() {
        assertThat(Arguments.parse("--topology", "Cluster").topologies()).containsExactly(Topology.CLUSTER);
        assertThatThrownBy(() -> Arguments.parse("--topology", "ring")).hasMessageContaining("ring");
        assertThatThrownBy(() -> Arguments.parse("--grants")).hasMessageContaining("--grants");
        assertThatThrownBy(() -> Arguments.parse("--faults", "-1")).hasMessageContaining("--faults");
        assertThatThrownBy(() -> Arguments.parse("--fast")).hasMessageContaining("--fast");
    }

    /** Two passes through three kinds of fault, of which one never finds a target. */
    private static List<String> draw(long seed, FaultLog log) throws InterruptedException {
        List<String> drawn = new ArrayList<>();
        CountDownLatch calm = new CountDownLatch(12);
        List<Fault> faults = Stream.of("cut", "pause", "miss")
                .map(name -> new Fault(name, 2, random -> {
                    drawn.add(name + random.nextInt());
                    calm.countDown();
                    return !name.equals("miss");
                }))
                .toList();
        new Lane("client", faults, 1, new SplittableRandom(seed), log).runUntil(calm);
        return drawn;
    }
}
