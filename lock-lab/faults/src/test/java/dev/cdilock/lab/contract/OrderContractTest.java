package dev.cdilock.lab.contract;

import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.await;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.LockRequest;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Room;
import dev.cdilock.lab.rig.Tasks;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** The order in which waiters are served. */
final class OrderContractTest extends Contract {
    private final List<Integer> served = new CopyOnWriteArrayList<>();
    private final List<Future<?>> waiters = new ArrayList<>();

    @Test
    void aNodeServesItsWaitersInOrderOfArrival() {
        TestNode here = node();
        Caller holder = holding(node().named(DISH));
        for (int number = 0; number < 10; number++) {
            join(number, here.named(DISH));
            here.awaitWaiting(number + 1);
        }

        holder.release();

        assertServedInOrder();
    }

    @Test
    void nodesAreServedInOrderOfArrival() {
        TestNode here = node();
        Caller holder = holding(here.named(DISH));
        for (int number = 0; number < 4; number++) {
            join(number, node().named(DISH));
            here.awaitQueued(DISH, number + 1);
        }

        holder.release();

        assertServedInOrder();
    }

    @Test
    void fairWaitersAreServedInOrderOfArrivalWhateverTheirNode() {
        List<TestNode> nodes = List.of(node(), node(), node());
        Caller holder = holding(nodes.get(0).named(DISH).fair());
        int[] arrivals = {1, 0, 0, 2, 1, 1, 0, 2, 2, 1};
        for (int number = 0; number < arrivals.length; number++) {
            join(number, nodes.get(arrivals[number]).named(DISH).fair());
            nodes.get(0).awaitQueued(DISH, number + 1);
        }

        holder.release();

        assertServedInOrder();
    }

    @Test
    void aNodeWhoseThreadsNeverLetGoDoesNotStarveAnother() {
        TestNode greedy = node();
        TestNode modest = node();
        AtomicBoolean done = new AtomicBoolean();
        Room room = new Room();
        List<Future<Integer>> crowd = Tasks.start(4, number -> {
            while (!done.get()) {
                Mode.PLAIN.run(greedy.named(DISH), lease -> room.visit(ofMillis(2)));
            }
        });
        await("the crowd").until(() -> room.visits() > 10);
        List<Integer> overtaken = new ArrayList<>();

        try {
            for (int round = 0; round < 5; round++) {
                int before = room.visits();
                Mode.PLAIN.run(modest.named(DISH), lease -> {
                    overtaken.add(room.visits() - before);
                    room.visit(ofMillis(2));
                });
            }
        } finally {
            done.set(true);
        }

        crowd.forEach(Waits::result);
        assertThat(room.mostAtOnce()).isOne();
        // A node passes a lock among its own threads at most 64 times before it goes back to the queue.
        assertThat(overtaken.stream().sorted().toList().get(2))
                .as("median of %s", overtaken)
                .isLessThan(2 * 64);
    }

    private void join(int number, LockRequest request) {
        waiters.addAll(Tasks.start(1, unused -> Mode.PLAIN.run(request, lease -> served.add(number))));
    }

    private void assertServedInOrder() {
        waiters.forEach(Waits::result);
        assertThat(served).hasSameSizeAs(waiters).isSorted();
    }
}
