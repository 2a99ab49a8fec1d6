package dev.cdilock.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.HeldLease;
import dev.cdilock.LockLostException;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** A downgrade's races, each forced into its worst order. */
class DowngradeTest {
    private final ManualScheduler time = new ManualScheduler();
    private final ManualStore store = new ManualStore(time);
    private final Engine engine =
            new Engine(store, time, LockSettings.defaults().withBackgroundRelease(true), List.of());
    private final LockRequest lock = BlockLocks.outsideCdi(engine).named("a");
    private final HeldLease writer = hold();

    private CompletableFuture<HeldLease> ask() {
        CompletableFuture<HeldLease> pending = lock.acquireAsync().toCompletableFuture();
        time.advance(0);
        return pending;
    }

    private HeldLease hold() {
        var pending = ask();
        store.asks.remove().answer().granted(1, 1);
        time.advance(0);
        return pending.join();
    }

    private ManualStore.Extension nextRenewalIsTheDowngrade() {
        ManualStore.Extension sent = store.renewals.remove();
        assertThat(sent.renewal().terms().permits()).isEqualTo(Terms.SHARED);
        assertThat(sent.renewal().resizes()).isTrue();
        return sent;
    }

    @Test
    void anErrorInsideADowngradeLosesTheLeaseLoudlyAndLeavesTheNameToExpire() {
        AtomicBoolean told = new AtomicBoolean();
        writer.onLost(() -> told.set(true));
        time.atReading(2, () -> {
            throw new StackOverflowError();
        });

        assertThatThrownBy(writer::downgrade).isInstanceOf(StackOverflowError.class);
        time.tick(100);

        assertThat(told).isTrue();
        assertThatThrownBy(writer::close).isInstanceOf(LockLostException.class);
        time.advance(60_000);
        assertThat(store.renewals).isEmpty();
        assertThat(store.releases).isEmpty();
        assertThat(engine.census()).isEqualTo(new Engine.Census(0, 0, 0));
    }

    @Test
    void aReentryThatComesAfterTheCheckForOtherHoldsStaysExclusive() {
        store.grantsToBlockedCallers = true;
        HeldLease outer = engine.acquire(List.of("b"), Options.DEFAULTS);
        List<HeldLease> inner = new ArrayList<>();
        // The first reading of the clock checks the lease, and the second comes after the check for other holds.
        time.atReading(2, () -> inner.add(engine.acquire(List.of("b"), Options.DEFAULTS)));

        assertThatThrownBy(outer::downgrade).hasMessageContaining("another hold");

        assertThat(store.renewals).isEmpty();
        assertThat(inner.get(0).isValid()).isTrue();
    }

    @Test
    void aWriterOfTheSameNodeTakesAPlaceAndIsNotHandedTheSharedGrant() {
        var next = ask();
        assertThat(store.asks).isEmpty();

        writer.downgrade();
        assertThat(store.asks).hasSize(1);
        nextRenewalIsTheDowngrade().answer().answered(true);
        writer.close();
        time.advance(0);

        assertThat(next).isNotDone();
    }

    @Test
    void aDowngradeFollowsARenewalInFlightAtOnce() {
        time.advance(3_400);
        ManualStore.Extension inFlight = store.renewals.remove();

        writer.downgrade();
        assertThat(store.renewals).isEmpty();
        inFlight.answer().answered(true);

        nextRenewalIsTheDowngrade().answer().answered(true);
        assertThat(store.renewals).isEmpty();
    }

    @Test
    void aDowngradeThatFailsIsSentAgain() {
        writer.downgrade();

        nextRenewalIsTheDowngrade().answer().failed(new Failure("away", null, true, false));
        time.advance(100);

        nextRenewalIsTheDowngrade();
        assertThat(writer.isValid()).isTrue();
    }
}
