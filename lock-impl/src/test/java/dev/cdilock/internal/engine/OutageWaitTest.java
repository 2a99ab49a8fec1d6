package dev.cdilock.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.HeldLease;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Outage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** {@code cdilock.max-outage-wait}, on a clock that the test moves. */
class OutageWaitTest {
    private static final Failure AWAY = new Failure("Redis could not be reached", null, false, false);

    private final ManualScheduler time = new ManualScheduler();
    private final ManualStore store = new ManualStore(time);

    private LockRequest lockWaiting(long millis) {
        LockSettings settings = LockSettings.defaults().withMaxOutageWait(Duration.ofMillis(millis));
        return BlockLocks.outsideCdi(new Engine(store, time, settings, List.of()))
                .named("a");
    }

    private CompletableFuture<HeldLease> ask(LockRequest request) {
        CompletableFuture<HeldLease> pending = request.acquireAsync().toCompletableFuture();
        time.advance(0);
        return pending;
    }

    private void pass(long millis) {
        for (long left = millis; left > 0; left -= 100) {
            time.tick(100);
        }
    }

    @Test
    void withZeroACallInAKnownOutageEndsAtOnceAndSendsNothing() {
        LockRequest lock = lockWaiting(0);
        store.outage = new Outage(AWAY, time.now());
        pass(400);

        assertThatThrownBy(() -> ask(lock).getNow(null))
                .cause()
                .isInstanceOf(LockUnavailableException.class)
                .hasMessageContainingAll("could not be reached", "cdilock.max-outage-wait");
        assertThat(store.asks).isEmpty();
    }

    @Test
    void eachCallWaitsThatLongFromTheOutageOrFromItsOwnStart() {
        LockRequest lock = lockWaiting(1_000);
        var before = List.of(ask(lock), ask(lock.shared()), ask(lock.fair()));
        pass(2_000);
        store.outage = new Outage(AWAY, time.now());
        pass(1_000);
        var during = ask(lock);

        pass(200);
        assertThat(before).noneMatch(CompletableFuture::isDone);
        pass(100);
        assertThat(before).allMatch(CompletableFuture::isCompletedExceptionally);
        pass(600);
        assertThat(during).isNotDone();
        pass(100);
        assertThat(during).isCompletedExceptionally();
    }

    @Test
    void aConnectionThatComesBackAtOnceEndsNoWait() {
        var waiting = ask(lockWaiting(0));

        for (int blip = 0; blip < 5; blip++) {
            store.outage = new Outage(AWAY, time.now());
            pass(200);
            store.outage = null;
            pass(100);
        }

        assertThat(waiting).isNotDone();
    }

    @Test
    void byDefaultACallWaitsForItsOwnMaxWait() {
        LockRequest lock = BlockLocks.outsideCdi(new Engine(store, time, LockSettings.defaults(), List.of()))
                .named("a");
        store.outage = new Outage(AWAY, time.now());
        var waiting = ask(lock);

        pass(9_900);

        assertThat(waiting).isNotDone();
    }
}
