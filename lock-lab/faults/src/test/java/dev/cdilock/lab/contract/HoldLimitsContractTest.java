package dev.cdilock.lab.contract;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.await;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockLostException;
import dev.cdilock.LockRequest;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.TestNode;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code minHold} and {@code maxHold}. */
final class HoldLimitsContractTest extends Contract {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void minHoldKeepsEveryNodeOutAfterAnEarlyRelease(boolean sameNode) {
        TestNode here = node();
        TestNode next = sameNode ? here : node();
        long asked = System.nanoTime();
        here.named(DISH).minHold(ofSeconds(1)).acquire().close();

        Caller waiter = holding(next.named(DISH));

        // Redis counts in whole milliseconds.
        assertThat(Duration.ofNanos(waiter.answeredAt() - asked)).isGreaterThan(ofMillis(998));
        waiter.release();
    }

    @Test
    void minHoldIsNotSkippedForAWaiterInTheSameNode() {
        TestNode here = node();
        LockRequest request = here.named(DISH).minHold(ofSeconds(1));
        long asked = System.nanoTime();
        Caller first = holding(request);
        Caller second = asking(request);
        await("the second caller").until(() -> second.hasEntered() || here.waiting() == 1);

        first.release();
        second.release();

        assertThat(Duration.ofNanos(second.answeredAt() - asked)).isGreaterThan(ofMillis(998));
    }

    @Test
    void minHoldIsCancelledWhenNoCallerReceivedTheGrant() {
        TestNode here = node();
        Caller holder = holding(here.named("b"));

        assertThat(node().named("a", "b").minHold(ofMinutes(10)).tryAcquire()).isEmpty();

        holding(here.named("a")).release();
        holder.release();
    }

    @Test
    void maxHoldFreesTheLockLongBeforeItsLeaseIsOverAndEndsItBeforeTheNextCallerEnters() {
        TestNode there = node();
        long asked = System.nanoTime();
        Caller overdue = holding(node().named(DISH).maxHold(ofSeconds(1)).interruptOnLoss());

        Mode.PLAIN.run(
                there.named(DISH),
                lease -> assertThat(overdue.awaitEntry().isValid()).isFalse());

        assertThat(Duration.ofNanos(overdue.awaitLoss() - asked)).isGreaterThan(ofMillis(900));
        await("the interrupt").until(overdue::wasInterruptedInside);
        assertThatThrownBy(overdue::release)
                .isInstanceOf(LockLostException.class)
                .hasMessageContaining("maxHold");
    }
}
