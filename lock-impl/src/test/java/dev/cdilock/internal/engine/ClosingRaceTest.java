package dev.cdilock.internal.engine;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.HeldLease;
import dev.cdilock.LockLostException;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.Locks;
import dev.cdilock.internal.block.BlockLocks;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClosingRaceTest {
    private final ManualScheduler time = new ManualScheduler();
    private final ManualStore store = new ManualStore(time);
    private final Engine engine = new Engine(store, time, LockSettings.defaults(), List.of());
    private final Locks locks = BlockLocks.outsideCdi(engine);

    /** A close reads the clock to check the lease, and again once it has stopped listening for a loss. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aForcedReleaseThatTheNodeHearsOfDuringTheCloseIsReported(int reading) {
        var pending = locks.named("a").acquireAsync().toCompletableFuture();
        ManualStore.Ask ask = store.asks.remove();
        ask.answer().granted(1, 1);
        time.advance(0);
        HeldLease lease = pending.join();

        time.atReading(reading, () -> engine.locks().revoked("a", ask.id()));

        assertThatThrownBy(lease::close).isInstanceOf(LockLostException.class).hasMessageContaining("by force");
    }

    @Test
    void aReleaseThatTheCleanUpAfterARenewalOvertakesReportsNoLoss() {
        var pending = locks.named("a").acquireAsync().toCompletableFuture();
        store.asks.remove().answer().granted(1, 1);
        time.advance(1);
        store.hasAWindow = false;
        store.primaryChangedAt = time.now();
        engine.locks().primaryChanged();
        store.atTheNextRoundTrip = () -> {
            ManualStore.Removal first = store.releases.remove();
            store.renewals.remove().answer().answered(true);
            store.releases.remove().answer().answered(true);
            first.answer().answered(false);
        };

        assertThatCode(pending.join()::close).doesNotThrowAnyException();
    }

    @Test
    void locksThatAreFirstLookedUpAfterShutdownStartNoCandidate() {
        engine.close();
        LockRequest late = BlockLocks.outsideCdi(engine).named("a");

        assertThatThrownBy(() -> late.lead(lease -> {}).close())
                .isInstanceOf(LockUnavailableException.class)
                .hasMessageContaining("shutting down");
    }
}
