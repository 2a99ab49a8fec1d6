package dev.cdilock.lab.crowds;

import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.pause;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Tasks;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Waits;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** Fair waiters keep their order when a node has more of them than it has places in Redis. */
final class LongFairQueueTest extends Crowds {
    /** A waiter without a place is ranked by how long it has waited, which a slow request can blur by this much. */
    private static final Duration APART = ofMillis(40);

    @Test
    void waitersWithoutAPlaceAreServedBeforeLaterArrivalsOnOtherNodes() {
        RedisServer redis = sharedServer();
        List<TestNode> nodes = List.of(
                scene.node(redis).warmedUp(),
                scene.node(redis).warmedUp(),
                scene.node(redis).warmedUp());
        Caller holder = holding(scene.node(redis).named(DISH));
        int[][] nodeAndWaiters = {{0, 24}, {1, 20}, {0, 3}, {2, 2}, {1, 3}, {2, 18}, {0, 2}};
        List<Integer> served = new CopyOnWriteArrayList<>();
        List<Future<Integer>> waiters = new ArrayList<>();
        for (int[] wave : nodeAndWaiters) {
            TestNode node = nodes.get(wave[0]);
            for (int member = 0; member < wave[1]; member++) {
                int number = waiters.size();
                int waiting = node.waiting();
                waiters.addAll(
                        Tasks.start(1, unused -> Mode.FAIR.run(node.named(DISH).fair(), lease -> served.add(number))));
                node.awaitWaiting(waiting + 1);
            }
            node.awaitQueued(DISH, waiters.size());
            pause(APART);
        }

        holder.release();

        waiters.forEach(Waits::result);
        assertThat(served).hasSameSizeAs(waiters).isSorted();
    }
}
