package dev.cdilock.lab.contract;

import static dev.cdilock.lab.rig.Caller.asking;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.HeldLease;
import dev.cdilock.LockInspector.Holder;
import dev.cdilock.LockLostException;
import dev.cdilock.LockRequest;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.TestNode;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class DowngradeContractTest extends Contract {
    @Test
    void waitingReadersEnterAndAWaitingWriterStaysOutUntilTheLastHasLeft() {
        TestNode here = node();
        TestNode there = node();
        HeldLease first = here.named(DISH).acquire();
        long token = first.fencingToken();
        Caller reader = asking(there.named(DISH).shared());
        there.awaitQueued(DISH, 1);
        Caller writer = asking(there.named(DISH));
        there.awaitQueued(DISH, 2);

        first.downgrade();

        reader.awaitEntry();
        assertThat(there.holders(DISH)).extracting(Holder::mode).containsExactly("shared", "shared");
        reader.release();
        assertThat(there.holders(DISH)).extracting(Holder::mode).containsExactly("shared");
        assertThat(writer.hasEntered()).isFalse();
        first.close();
        assertThat(writer.awaitEntry().fencingToken()).isGreaterThan(token);
        writer.release();
    }

    @Test
    void readersEnterEveryNameAsSoonAsItReturnsAndASharedReentryLetsNoneIn() {
        TestNode here = node();
        LockRequest reader = node().named("a", "b").shared();
        HeldLease outlivesItsBlock = here.named("a", "b").call(block -> {
            try (HeldLease unused = here.named("a", "b").shared().acquire()) {
                assertThat(reader.tryAcquire()).isEmpty();
            }
            return here.named("a", "b").acquire();
        });
        try (HeldLease lease = outlivesItsBlock) {
            lease.downgrade();
            lease.downgrade();

            reader.tryAcquire().orElseThrow().close();
            assertThatThrownBy(() -> lease.fencingToken("a")).isInstanceOf(IllegalStateException.class);
            assertThat(here.named("a").tryAcquire()).isEmpty();
        }
    }

    @Test
    void onlyAThreadsOnlyExclusiveHoldCanBeDowngraded() {
        TestNode node = node();
        List<HeldLease> both = node.named("b")
                .call(block ->
                        List.of(node.named("a", "b").acquire(), node.named("b").acquire()));
        try (HeldLease outer = both.get(0);
                HeldLease inner = both.get(1);
                HeldLease permit = node.named("c").permits(2).acquire();
                HeldLease job = node.named("d").minHold(Duration.ofMillis(10)).acquire()) {
            assertThatThrownBy(outer::downgrade).hasMessageContaining("another hold on \"b\"");
            assertThatThrownBy(inner::downgrade).hasMessageContaining("another hold");
            assertThatThrownBy(permit::downgrade).hasMessageContaining("Only an exclusive lease");
            assertThatThrownBy(job::downgrade).hasMessageContaining("minHold");
            assertThat(node.holders("a")).extracting(Holder::mode).containsExactly("exclusive");
        }
    }

    @Test
    void aLeaseThatRedisNoLongerHasIsFoundLost() {
        HeldLease lease = node().named(DISH).acquire();
        deleteKey(DISH);

        assertThatThrownBy(lease::downgrade).isInstanceOf(LockLostException.class);
        assertThatThrownBy(lease::close).isInstanceOf(LockLostException.class);
    }
}
