package dev.cdilock.lab.contract;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.SHORT_LEASE;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.cdilock.HeldLease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockInspector.Holder;
import dev.cdilock.LockRequest;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Room;
import dev.cdilock.lab.rig.Tasks;
import dev.cdilock.lab.rig.TestNode;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Requests for more than one name. */
final class SeveralNamesContractTest extends Contract {
    @Test
    void oppositeOrdersDoNotDeadlock() {
        List<TestNode> nodes = List.of(node(), node());
        Room room = new Room();

        Tasks.together(4, number -> {
            TestNode node = nodes.get(number / 2);
            LockRequest request = number % 2 == 0 ? node.named("a", "b", "c") : node.named("c", "b", "a");
            for (int round = 0; round < 10; round++) {
                Mode.PLAIN.run(request, lease -> room.visit(ofMillis(1)));
            }
        });

        assertThat(room.visits()).isEqualTo(40);
        assertThat(room.mostAtOnce()).isOne();
    }

    @Test
    void aNameGivenTwiceIsTakenOnce() {
        TestNode here = node();

        try (HeldLease lease = here.named(DISH, DISH).maxWait(Duration.ZERO).acquire()) {
            assertThat(here.holders(DISH)).extracting(Holder::token).containsExactly(lease.fencingToken());
        }
    }

    @Test
    void aTimeoutOnOneNameGivesBackTheOthers() {
        TestNode here = node();
        Caller holder = holding(here.named("c"));

        Caller refused = asking(node().named("d", "c", "b", "a").maxWait(ofMillis(200)));

        assertThat(refused.awaitRefusal()).isInstanceOf(LockBusyException.class).hasMessageContaining("\"c\"");
        holding(here.named("a", "b", "d")).release();
        holder.release();
    }

    @Test
    void eachNameHasItsOwnToken() {
        TestNode here = node();

        try (HeldLease lease = here.named("a", "b").acquire()) {
            assertThat(here.holders("a")).extracting(Holder::token).containsExactly(lease.fencingToken("a"));
            assertThat(here.holders("b")).extracting(Holder::token).containsExactly(lease.fencingToken("b"));
            assertThatIllegalStateException().isThrownBy(lease::fencingToken);
            assertThatIllegalArgumentException().isThrownBy(() -> lease.fencingToken("c"));
        }
    }

    @Test
    void theFirstNameIsRenewedWhileTheSecondIsWaitedFor() {
        TestNode here = node();
        Caller holder = holding(here.named("b"));
        Caller both = asking(node().named("a", "b").lease(SHORT_LEASE));
        here.awaitQueued("b", 1);

        throughout(
                SHORT_LEASE.plusMillis(300), () -> assertThat(here.holders("a")).hasSize(1));
        holder.release();

        assertThat(both.awaitEntry().isValid()).isTrue();
        both.release();
    }

    @Test
    void aNameThatIsAlreadyHeldIsReenteredAndStaysHeld() {
        TestNode here = node();
        TestNode there = node();

        here.named("b").run(outer -> {
            try (HeldLease inner = here.named("a", "b").acquire()) {
                assertThat(inner.fencingToken("b")).isEqualTo(outer.fencingToken());
            }
            assertThat(there.isFree("a")).isTrue();
            assertThat(there.isFree("b")).isFalse();
        });
    }
}
