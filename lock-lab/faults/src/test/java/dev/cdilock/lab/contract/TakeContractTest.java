package dev.cdilock.lab.contract;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.PAST_LOCAL_SHARING;
import static dev.cdilock.lab.rig.Waits.pause;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockRequest;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.TestNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several permits at once. */
final class TakeContractTest extends Contract {
    private static LockRequest take(TestNode node, int permits) {
        return node.named(DISH).permits(5).take(permits);
    }

    @Test
    void aRequestGetsAllOfItsPermitsOrNone() {
        TestNode here = node();
        TestNode there = node();
        Caller three = holding(take(here, 3));

        assertThat(take(there, 3).tryAcquire()).isEmpty();
        assertThatThrownBy(take(here, 3).maxWait(ofMillis(50))::acquire).isInstanceOf(LockBusyException.class);
        Caller two = holding(take(there, 2));

        assertThat(take(here, 1).tryAcquire()).isEmpty();
        assertThat(here.holders(DISH)).hasSize(5);
        three.release();
        take(there, 3).tryAcquire().orElseThrow().close();
        two.release();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSmallerRequestWaitsBehindALargerOneAlthoughItWouldFit(boolean sameNode) {
        TestNode here = node();
        TestNode there = sameNode ? here : node();
        Caller two = holding(take(here, 2));
        pause(PAST_LOCAL_SHARING);
        Caller five = asking(take(there, 5));
        here.awaitQueued(DISH, 1);
        Caller one = asking(take(here, 1));
        here.awaitQueued(DISH, 2);

        two.release();

        five.awaitEntry();
        assertThat(one.hasEntered()).isFalse();
        five.release();
        one.release();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSmallerRequestEntersOnceTheLargerOneAheadGivesUp(boolean sameNode) {
        TestNode here = node();
        TestNode there = sameNode ? here : node();
        Caller two = holding(take(here, 2));
        Caller five = asking(take(there, 5));
        here.awaitQueued(DISH, 1);
        Caller one = asking(take(here, 1));
        here.awaitWaiting(sameNode ? 2 : 1);

        five.interrupt();

        five.awaitRefusal();
        one.release();
        two.release();
    }

    @Test
    void aThreadReentersWithAsManyOrFewerAndFailsAtOnceWithMore() {
        TestNode here = node();

        take(here, 3).run(three -> {
            take(here, 3).acquire().close();
            take(here, 1).acquire().close();
            assertThatIllegalStateException().isThrownBy(take(here, 4)::acquire).withMessageContaining(DISH);

            assertThat(three.isValid()).isTrue();
            assertThat(here.holders(DISH)).hasSize(3);
        });
    }

    @Test
    void takeMayComeBeforePermitsButMustBeFromOneToTheirNumber() {
        LockRequest dish = node().named(DISH);

        dish.take(2).permits(2).acquire().close();

        assertThatIllegalArgumentException().isThrownBy(() -> dish.take(0)).withMessageContaining("take");
        assertThatIllegalArgumentException().isThrownBy(() -> dish.take(-1)).withMessageContaining("take");
        for (LockRequest tooMany :
                List.of(dish.permits(2).take(3), dish.take(2), dish.shared().take(2))) {
            assertThatIllegalArgumentException().isThrownBy(tooMany::acquire).withMessageContaining("take");
            assertThatIllegalArgumentException().isThrownBy(tooMany::tryAcquire).withMessageContaining("take");
            assertThatIllegalArgumentException()
                    .isThrownBy(tooMany::acquireAsync)
                    .withMessageContaining("take");
        }
    }
}
