package dev.cdilock.lab.contract;

import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.SHORT_LEASE;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import dev.cdilock.HeldLease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockInspector.Holder;
import dev.cdilock.LockInspector.LockInfo;
import dev.cdilock.LockLostException;
import dev.cdilock.LockRequest;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Tasks;
import dev.cdilock.lab.rig.TestNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Renewal, re-entry and loss, in every mode. */
final class LeaseContractTest extends Contract {
    @Test
    void aLeaseInEveryModeIsRenewedPastItsLength() {
        TestNode here = node();
        TestNode there = node();
        List<Caller> holders = Stream.of(Mode.values())
                .map(mode -> holding(mode, mode.request(here, mode.name()).lease(SHORT_LEASE)))
                .toList();

        throughout(
                SHORT_LEASE.multipliedBy(2),
                () -> holders.forEach(holder -> holder.awaitEntry().ensureValid()));

        assertThat(Mode.values()).noneMatch(mode -> there.isFree(mode.name()));
        holders.forEach(Caller::release);
    }

    @ParameterizedTest
    @EnumSource(mode = EXCLUDE, names = "ASYNC")
    void anInnerReleaseLeavesTheLockHeld(Mode mode) {
        TestNode here = node(mode);
        TestNode there = node(mode);
        LockRequest request = mode.request(here, DISH);

        mode.runInAScope(request, outer -> {
            mode.run(request.maxWait(Duration.ZERO), inner -> {
                if (mode.exclusive()) {
                    assertThat(inner.fencingToken(DISH)).isEqualTo(outer.fencingToken(DISH));
                }
                assertThat(here.holders(DISH)).hasSize(1);
            });
            assertThat(outer.isValid()).isTrue();
            assertThat(here.current().isValid()).isTrue();
            assertThat(there.isFree(DISH)).isFalse();
        });

        assertThatIllegalStateException().isThrownBy(here::current);
    }

    @ParameterizedTest
    @EnumSource
    void aHolderWhoseKeyIsDeletedIsToldAndSparesItsSuccessor(Mode mode) {
        Caller holder = holding(mode, mode.request(node(mode), DISH).lease(SHORT_LEASE));
        TestNode there = node();

        deleteKey(DISH);
        Caller successor = holding(there.named(DISH));

        holder.awaitLoss();
        assertThat(holder.awaitEntry().isValid()).isFalse();
        assertThatThrownBy(holder.awaitEntry()::ensureValid).isInstanceOf(LockLostException.class);
        if (mode == Mode.INTERRUPT_ON_LOSS) {
            await("the interrupt").until(holder::wasInterruptedInside);
        }
        assertThatThrownBy(holder::release)
                .isInstanceOf(LockLostException.class)
                .hasMessageContaining(DISH);
        assertThat(holder.wasInterruptedInside()).isEqualTo(mode == Mode.INTERRUPT_ON_LOSS);
        assertThat(holder.endedInterrupted()).isFalse();
        assertThat(there.holders(DISH))
                .extracting(Holder::token)
                .containsExactly(successor.awaitEntry().fencingToken());
        successor.release();
    }

    @ParameterizedTest
    @EnumSource
    void aReleaseThatFindsAnotherOwnerReportsTheLossAndFreesNothing(Mode mode) {
        TestNode here = node(mode);
        Caller holder = holding(mode, mode.request(here, DISH));
        deleteKey(DISH);
        Caller successor = holding(node().named(DISH));

        assertThatThrownBy(holder::release).isInstanceOf(LockLostException.class);

        assertThat(here.isFree(DISH)).isFalse();
        successor.release();
    }

    @ParameterizedTest
    @EnumSource
    void aForcedReleaseNeedsTheTokenAndTellsTheHolder(Mode mode) {
        scene.allowTombstones();
        Caller holder = holding(mode, mode.request(node(mode), DISH).lease(ofSeconds(6)));
        TestNode operator = node();
        long token = operator.holders(DISH).get(0).token();

        assertThat(operator.inspector().forceRelease(DISH, token - (1 << 20))).isFalse();
        assertThat(operator.isFree(DISH)).isFalse();
        assertThat(operator.inspector().forceRelease(DISH, token)).isTrue();

        holder.awaitLoss();
        assertThatThrownBy(holder::release).isInstanceOf(LockLostException.class);
        holding(operator.named(DISH)).release();
    }

    @Test
    void reenteringALostLeaseFailsAtOnce() {
        LockRequest request = node().named(DISH).lease(SHORT_LEASE);

        assertThatThrownBy(() -> request.run(lease -> {
                    deleteKey(DISH);
                    await("the loss").until(() -> !lease.isValid());

                    assertThatThrownBy(request::acquire).isInstanceOf(LockLostException.class);
                }))
                .isInstanceOf(LockLostException.class);
    }

    @Test
    void closingTwiceOrFromAnotherThreadGivesUpOnlyThatHold() {
        TestNode here = node();
        List<HeldLease> both = here.named(DISH)
                .call(lease ->
                        List.of(here.named(DISH).acquire(), here.named(DISH).acquire()));

        Tasks.together(2, number -> both.get(1).close());
        assertThat(node().isFree(DISH)).isFalse();

        Tasks.together(1, number -> both.get(0).close());
        assertThat(here.holders(DISH)).isEmpty();
    }

    @Test
    void aPooledThreadIsAStrangerToTheLeaseThatItHandedOut() {
        LockRequest request = node().named(DISH);

        List<HeldLease> granted = IntStream.range(0, 6)
                .mapToObj(user -> request.tryAcquire())
                .flatMap(Optional::stream)
                .toList();

        assertThat(granted).hasSize(1);
        assertThat(request.asLock().tryLock()).isFalse();
        LockRequest impatient = request.maxWait(Duration.ofMillis(20));
        assertThatThrownBy(() -> impatient.run(lease -> {}))
                .isInstanceOf(LockBusyException.class)
                .hasMessageContainingAll("the calling thread took it itself", "call, run or asLock()");
        assertThatThrownBy(impatient.asLock()::lock).isInstanceOf(LockBusyException.class);
        granted.get(0).close();
    }

    @Test
    void aLeaseThatOutlivesItsBlockCannotBeReentered() {
        LockRequest request = node().named(DISH);

        try (HeldLease unused = request.call(lease -> request.acquire())) {
            assertThat(request.tryAcquire()).isEmpty();
        }
    }

    @Test
    void theInspectorListsLocksFromEveryPrimary() {
        String[] names =
                IntStream.range(0, 30).mapToObj(number -> DISH + number).toArray(String[]::new);
        Caller holder = holding(node().named(names));

        assertThat(node().allLocks()).extracting(LockInfo::name).containsOnly(names);

        holder.release();
    }
}
