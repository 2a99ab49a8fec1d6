package dev.cdilock.lab.faults;

import static dev.cdilock.lab.rig.Waits.await;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.rig.Tasks;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.testkit.RedisServer;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Names come and go, and leave nothing that grows with their number. */
@Isolated("it weighs the heap")
final class ManyNamesTest extends Faults {
    private static final int NAMES = 100_000;
    private static final int WARM_UP = 1_000;

    @Test
    void aHundredThousandReleasedNamesLeaveOnlyTheCountersAndTheRecordAndNothingOnTheHeap() {
        RedisServer redis = scene.server();
        TestNode node = scene.node(redis);
        cycle(node, "warm-up", WARM_UP);
        long before = usedHeap();

        cycle(node, DISH, NAMES);

        await("the keys to go")
                .atMost(ofSeconds(5))
                .untilAsserted(() -> assertThat((Long) redis.command("DBSIZE")).isLessThanOrEqualTo(1_026));
        node.assertIdle();
        assertThat(node.grants()).isEqualTo(NAMES + WARM_UP);
        assertThat(usedHeap() - before)
                .as("bytes, where one object a name would be 16 each")
                .isLessThan(10L * NAMES);
    }

    private static void cycle(TestNode node, String stem, int names) {
        int threads = 50;
        Tasks.together(threads, thread -> {
            for (int number = thread; number < names; number += threads) {
                node.named(stem + number).acquire().close();
            }
        });
    }

    private static long usedHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
