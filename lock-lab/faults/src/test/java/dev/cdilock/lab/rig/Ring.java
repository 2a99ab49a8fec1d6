package dev.cdilock.lab.rig;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cdilock.HeldLease;
import dev.cdilock.Lease;
import dev.cdilock.LockException;
import dev.cdilock.LockLostException;
import dev.cdilock.LockSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Stream;

/**
 * Nodes that each hold one lock and wait for their neighbour's, while all take turns on another. It notes every entry
 * beside a valid lease.
 */
public final class Ring {
    private final List<Caller> holders = new ArrayList<>();
    private final List<Caller> waiters = new ArrayList<>();
    private final List<Thread> turnTakers = new ArrayList<>();
    private final Set<Lease> inside = ConcurrentHashMap.newKeySet();
    private final AtomicInteger overlaps = new AtomicInteger();
    private final AtomicIntegerArray turns;
    private volatile boolean ended;

    public Ring(List<TestNode> nodes) {
        turns = new AtomicIntegerArray(nodes.size());
        for (int i = 0; i < nodes.size(); i++) {
            holders.add(Caller.holding(nodes.get(i).named("ring-" + i)));
        }
        for (int i = 0; i < nodes.size(); i++) {
            int number = i;
            waiters.add(Caller.asking(
                    nodes.get(i).named("ring-" + (i + 1) % nodes.size()).maxWait(ofMinutes(2))));
            Thread thread = new Thread(() -> takeTurns(nodes.get(number), number), "turns");
            thread.setDaemon(true);
            thread.start();
            turnTakers.add(thread);
        }
        awaitTurns();
    }

    /** The library's default settings, under the test's prefix. */
    public static LockSettings defaults(LockSettings patient) {
        return LockSettings.defaults().withPrefix(patient.prefix());
    }

    @SuppressWarnings("EmptyCatch") // a fault may cost a turn
    private void takeTurns(TestNode node, int number) {
        while (!ended) {
            try (HeldLease lease = node.named("turns").acquire()) {
                inside.add(lease);
                Waits.pause(ofMillis(25));
                if (inside.stream().anyMatch(other -> !other.equals(lease) && other.isValid()) && lease.isValid()) {
                    overlaps.incrementAndGet();
                }
                inside.remove(lease);
                turns.incrementAndGet(number);
            } catch (LockException refusedOrLost) {
            }
        }
    }

    /** Waits until every node has had several more turns. */
    public void awaitTurns() {
        for (int i = 0; i < turns.length(); i++) {
            int number = i;
            int before = turns.get(number);
            Waits.await("turns of node " + number).until(() -> turns.get(number) > before + 3);
        }
    }

    public boolean hasLetAWaiterIn() {
        return waiters.stream().anyMatch(Caller::hasEntered);
    }

    /** Checks that every holder has kept its lease and been alone, and lets all go. */
    public void assertIntact() {
        assertNoOverlap();
        assertThat(waiters).as("waiters").noneMatch(Caller::hasEntered);
        holders.forEach(Caller::release);
        waiters.forEach(Caller::release);
    }

    /** Checks only that nobody got in beside a valid lease, and lets all go. */
    public void assertExclusive() {
        assertNoOverlap();
        Stream.concat(holders.stream(), waiters.stream()).forEach(caller -> {
            Throwable thrown = catchThrowable(caller::release);
            assertThat(thrown == null || thrown instanceof LockLostException)
                    .as("%s is a loss", thrown)
                    .isTrue();
        });
    }

    private void assertNoOverlap() {
        awaitTurns();
        ended = true;
        Waits.await("the turns to end").until(() -> turnTakers.stream().noneMatch(Thread::isAlive));
        assertThat(overlaps).as("overlapping turns").hasValue(0);
        for (int i = 0; i < waiters.size(); i++) {
            Caller holder = holders.get((i + 1) % holders.size());
            Caller waiter = waiters.get(i);
            if (waiter.hasEntered()) {
                // The loss is told on another thread, a moment after the lease has ended.
                assertThat(holder.awaitLoss() - waiter.answeredAt())
                        .as("ns from the entry to the loss")
                        .isLessThan(ofMillis(50).toNanos());
            }
        }
    }
}
