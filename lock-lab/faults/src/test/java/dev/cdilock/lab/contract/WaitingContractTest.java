package dev.cdilock.lab.contract;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.assertWithin;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import dev.cdilock.Lease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockInterruptedException;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Room;
import dev.cdilock.lab.rig.Tasks;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Waits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Who gets in, and what a caller that does not get in sees, in every mode. */
final class WaitingContractTest extends Contract {
    @ParameterizedTest
    @EnumSource
    void aHolderKeepsWritersOutOnEveryNodeUntilItReleases(Mode mode) {
        TestNode here = node(mode);
        TestNode there = node(mode);
        Caller holder = holding(mode, mode.request(here, DISH));

        assertThat(here.isFree(DISH)).isFalse();
        assertThat(there.isFree(DISH)).isFalse();
        assertThat(there.isFree("another dish")).isTrue();

        holder.release();
        holding(there.named(DISH)).release();
        assertThat(holder.awaitEntry().isValid()).isFalse();
        assertThat(holder.wasToldOfLoss()).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void waitersOnBothNodesEnterOnlyAfterTheRelease(Mode mode) {
        TestNode here = node(mode);
        TestNode there = node(mode);
        Caller holder = holding(here.named(DISH));
        AtomicBoolean released = new AtomicBoolean();
        List<Future<Integer>> waiters = Tasks.start(
                2,
                number -> mode.run(
                        mode.request(number == 0 ? here : there, DISH),
                        lease -> assertThat(released).isTrue()));
        here.awaitWaiting(1);
        there.awaitWaiting(1);
        throughout(ofMillis(100), () -> assertThat(waiters).noneMatch(Future::isDone));

        released.set(true);
        holder.release();

        waiters.forEach(Waits::result);
    }

    @ParameterizedTest
    @EnumSource
    void aWaitThatRunsOutIsBusyAndNamesTheLockAndItsHolder(Mode mode) {
        Caller holder =
                holding(node(settings -> settings.withNodeName("kitchen")).named(DISH));

        Caller late = asking(mode, mode.request(node(mode), DISH).maxWait(ofMillis(200)));

        assertThat(late.awaitRefusal()).isInstanceOfSatisfying(LockBusyException.class, busy -> {
            assertThat(busy.lockName()).isEqualTo(DISH);
            assertThat(busy.holder()).contains("kitchen");
        });
        assertThat(late.waited()).isGreaterThanOrEqualTo(ofMillis(200));
        holder.release();
    }

    @ParameterizedTest
    @EnumSource
    void aWaiterThatGivesUpLeavesTheQueueToTheNext(Mode mode) {
        scene.allowTombstones();
        TestNode here = node(mode);
        TestNode there = node(mode);
        Caller holder = holding(here.named(DISH));
        Caller first = asking(mode, mode.request(there, DISH));
        here.awaitQueued(DISH, 1);
        Caller second = asking(mode, mode.request(there, DISH));
        second.awaitParked();

        first.interrupt();

        assertThat(first.awaitRefusal()).isInstanceOf(LockInterruptedException.class);
        assertThat(first.endedInterrupted()).isTrue();
        holder.release();
        second.release();
    }

    @ParameterizedTest
    @EnumSource
    void aCrowdNeverExceedsWhatTheModeAdmits(Mode mode) {
        List<TestNode> nodes = List.of(node(mode), node(mode));
        Room room = new Room();
        List<Long> tokens = new CopyOnWriteArrayList<>();

        Tasks.together(6, number -> {
            for (int round = 0; round < 5; round++) {
                mode.run(mode.request(nodes.get(number % 2), DISH), lease -> {
                    room.visit(ofMillis(2));
                    if (mode.exclusive()) {
                        tokens.add(lease.fencingToken(DISH));
                    } else {
                        assertThatIllegalStateException().isThrownBy(lease::fencingToken);
                    }
                });
            }
        });

        assertThat(room.visits()).isEqualTo(30);
        assertThat(room.mostAtOnce()).isLessThanOrEqualTo(mode.capacity());
        assertThat(tokens).isSorted().doesNotHaveDuplicates().hasSize(mode.exclusive() ? 30 : 0);
    }

    @ParameterizedTest
    @EnumSource(
            mode = EXCLUDE,
            names = {"SEVERAL_NAMES", "FILL_ONCE"})
    void aCallerBeyondMaxWaitersIsRefusedWithoutWaiting(Mode mode) {
        TestNode crowded = node(settings -> settings.withMaxWaiters(2));
        Caller holder = holding(node().named(DISH));
        List<Future<Integer>> admitted =
                Tasks.start(2, number -> mode.run(mode.request(crowded, DISH), Lease::ensureValid));
        crowded.awaitWaiting(2);

        Caller surplus = asking(mode, mode.request(crowded, DISH).maxWait(ofMinutes(10)));

        assertThat(surplus.awaitRefusal()).isInstanceOf(LockBusyException.class).hasMessageContaining("max-waiters");
        assertThat(crowded.isFree("another dish")).isTrue();
        holder.release();
        admitted.forEach(Waits::result);
    }

    @Test
    void nodesWithAnotherPrefixDoNotShareLocks() {
        assumeFalse(wiring.isInMemory(), "A store in memory serves one application, and has no key prefixes");
        Caller holder = holding(node().named(DISH));

        assertThat(node(settings -> settings.withPrefix(settings.prefix() + ".other"))
                        .isFree(DISH))
                .isTrue();

        holder.release();
    }

    /** Each release comes just after the waiter has asked, and so half a second before it would ask again. */
    @Test
    void aReleaseWakesAWaiterOnAnotherNodeBeforeItsNextCheck() {
        TestNode here = node();
        TestNode there = node();
        List<Duration> late = new ArrayList<>();

        for (int round = 0; round < 7; round++) {
            String name = DISH + round;
            Caller holder = holding(here.named(name));
            Caller waiter = asking(there.named(name));
            here.awaitQueued(name, 1);
            holder.release();
            long released = System.nanoTime();
            waiter.release();
            late.add(Duration.ofNanos(waiter.answeredAt() - released));
        }

        assertWithin(ofMillis(200), late);
        assertThat(scene.warnings()).isEmpty();
    }
}
