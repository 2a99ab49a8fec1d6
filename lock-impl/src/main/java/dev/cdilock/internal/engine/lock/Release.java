package dev.cdilock.internal.engine.lock;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.store.Terms;

/**
 * The removal of one id from the store, which is tried until it works or the id has expired there. The closing caller
 * waits for its {@link Receipt}, but only through one failure.
 */
final class Release {
    /** A frozen store runs its backlog when it thaws, so a request that may be in it needs a clean-up for longer. */
    private static final long LATEST_ARRIVAL = MINUTES.toNanos(10);

    final String id;
    final boolean tombstone;
    final boolean unreceived;
    final long confirmedAt;
    final Receipt receipt;
    private final long giveUpAt;

    /** Until then the store must have the id, so that not finding it is a loss. */
    private long expectedUntil;

    private int failures;

    /** When the store last confirmed the id, and until when it should therefore have it. */
    record Expected(long confirmedAt, long until) {}

    Release(String id, Terms terms, Cleanup cleanup, boolean unreceived, Expected expected, long now) {
        this.id = id;
        this.unreceived = unreceived;
        receipt = new Receipt(now);
        tombstone = cleanup == Cleanup.TOMBSTONE;
        confirmedAt = expected.confirmedAt();
        expectedUntil = expected.until();
        long lasts = Math.max(terms.leaseMillis(), terms.minHoldMillis()) + 2 * Store.OFFER_MILLIS;
        giveUpAt = now + MILLISECONDS.toNanos(lasts) + (tombstone ? LATEST_ARRIVAL : 0);
    }

    void answered(boolean wasHeld, Change change) {
        receipt.settle(!wasHeld && change.now() < expectedUntil, change);
    }

    /** From now on, not finding the id is no loss. */
    void expectNothing(long now) {
        expectedUntil = now;
    }

    /** Returns whether to try again. */
    boolean failed(Failure failure, Change change) {
        if (failure.mayHaveRun()) {
            // The next try may find this one's work.
            expectNothing(change.now());
        }
        failures++;
        boolean triesAgain = change.now() < giveUpAt;
        if (!triesAgain || failures > 1) {
            receipt.settle(false, change);
        }
        return triesAgain;
    }

    long retryAt(long now) {
        return now + Backoff.after(failures, Backoff.BACKGROUND);
    }
}
