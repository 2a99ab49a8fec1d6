package dev.cdilock.internal.engine;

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
    enum State {
        DUE,
        SENT,
        BACKING_OFF,
        DONE
    }

    static final Transitions<State> TRANSITIONS = new Transitions<>(State.class)
            .from(State.DUE, State.SENT)
            .from(State.SENT, State.BACKING_OFF, State.DONE)
            .from(State.BACKING_OFF, State.DUE);

    /** A frozen store runs its backlog when it thaws, so a request that may be in it needs a clean-up for longer. */
    private static final long LATEST_ARRIVAL = MINUTES.toNanos(10);

    final String id;
    final boolean tombstone;
    final boolean unreceived;
    final long confirmedAt;
    final Receipt receipt;
    final Alarm alarm = new Alarm();
    private final long giveUpAt;

    /** Until then the store must have the id, so that not finding it is a loss. */
    private long expectedUntil;

    private State state = State.DUE;
    private int failures;
    private boolean foundLost;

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

    void sent() {
        moveTo(State.SENT);
    }

    void answered(boolean wasHeld, long now) {
        foundLost = !wasHeld && now < expectedUntil;
        moveTo(State.DONE);
    }

    void failed(Failure failure, long now, boolean shuttingDown) {
        if (failure.mayHaveRun()) {
            // The next try may find this one's work.
            expectedUntil = now;
        }
        int earlier = failures;
        failures = earlier + 1;
        moveTo(now >= giveUpAt || (shuttingDown && earlier > 0) ? State.DONE : State.BACKING_OFF);
    }

    void retry() {
        if (state == State.BACKING_OFF) {
            moveTo(State.DUE);
        }
    }

    /** After an error, a release that is still due may have been sent all the same. */
    void recover(long now) {
        if (state == State.DUE) {
            expectedUntil = now;
        }
    }

    private void moveTo(State next) {
        state = TRANSITIONS.move(state, next);
    }

    State state() {
        return state;
    }

    long retryAt(long now) {
        return now + Backoff.after(failures, Backoff.BACKGROUND);
    }

    /** Lets the closing callers go, once the store has answered or has failed twice. */
    void settleReceipt(Effects effects) {
        if (state == State.DONE || failures > 1) {
            receipt.settle(foundLost, effects);
        }
    }
}
