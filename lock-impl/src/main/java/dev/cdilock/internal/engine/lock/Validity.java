package dev.cdilock.internal.engine.lock;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Store;
import org.jspecify.annotations.Nullable;

/**
 * For how long a grant is valid, and when to renew it. Only {@link #isSurelyValid} may be called without the monitor.
 *
 * <p>A grant is valid, then lost or released, and never valid again: a renewal that is answered after the lease has run
 * out changes nothing. Validity counts from when a request was sent, less a margin, so it ends here before it ends in
 * the store.
 */
final class Validity {
    enum State {
        VALID,
        /** Valid, with a renewal in flight. */
        RENEWING,
        LOST,
        RELEASED
    }

    static final Transitions<State> TRANSITIONS = new Transitions<>(State.class)
            .from(State.VALID, State.RENEWING, State.LOST, State.RELEASED)
            .from(State.RENEWING, State.VALID, State.LOST, State.RELEASED);

    private static final long NEVER = Long.MAX_VALUE;

    private final long lease;
    private volatile State state = State.VALID;
    private volatile long validUntil;
    private long renewAt;
    private long confirmedAt;
    private long maxHoldEndsAt = NEVER;
    private int failures;
    private @Nullable Failure failure;
    private @Nullable String loss;

    Validity(long sentAt, long lease) {
        this.lease = lease;
        validUntil = end(sentAt, lease);
        renewAt = sentAt + lease / 3;
        confirmedAt = sentAt;
    }

    /** The margin covers clocks that run up to 1% apart, and the store's rounding to milliseconds. */
    private static long end(long sentAt, long lasts) {
        return sentAt + lasts - lasts / 100 - MILLISECONDS.toNanos(2);
    }

    /** A primary that has been replaced still grants and renews, and its successor waits for such leases only so long. */
    private long endOn(long sentAt, long primaryConfirmedAt) {
        long covered = Math.max(lease, MILLISECONDS.toNanos(Store.COVERED_MILLIS));
        return Math.min(end(sentAt, lease), end(Math.min(sentAt, primaryConfirmedAt), covered));
    }

    /** Comes before the grant has an owner. */
    void startOn(long primaryConfirmedAt) {
        validUntil = endOn(confirmedAt, primaryConfirmedAt);
    }

    /** "False" is final only after {@link #checkClock}, since a renewal may be being answered. */
    boolean isSurelyValid(long now) {
        return now < validUntil && !isOver();
    }

    void checkClock(long now) {
        if (now >= maxHoldEndsAt) {
            lose("its maxHold is over");
        } else if (now >= validUntil) {
            lose("the lease ran out before Redis confirmed a renewal"
                    + (failure == null ? "" : " (" + failure.reason() + ")"));
        }
    }

    boolean mayRenew(long now) {
        checkClock(now);
        return state == State.VALID;
    }

    void renewalSent() {
        state = TRANSITIONS.move(state, State.RENEWING);
    }

    void renewed(long sentAt, long primaryConfirmedAt, long now) {
        checkClock(now);
        if (!isOver()) {
            failures = 0;
            failure = null;
            confirmedAt = sentAt;
            validUntil = Math.min(maxHoldEndsAt, Math.max(validUntil, endOn(sentAt, primaryConfirmedAt)));
            renewAt(sentAt + lease / 3);
        }
    }

    void renewalFailed(Failure failed, long now) {
        failure = failed;
        checkClock(now);
        renewAt(now + Backoff.after(++failures, Backoff.URGENT));
    }

    private void renewAt(long instant) {
        renewAt = instant;
        if (state == State.RENEWING) {
            state = TRANSITIONS.move(state, State.VALID);
        }
    }

    /** Brings the next renewal forward, and returns whether it was later. */
    boolean renewBy(long instant) {
        if (state != State.VALID || renewAt <= instant) {
            return false;
        }
        renewAt = instant;
        return true;
    }

    /** Tells whether it is valid, its last renewal has worked, and none is in flight. */
    boolean isUndisturbed(long now) {
        return state == State.VALID && failures == 0 && now < validUntil;
    }

    boolean keepsFailing() {
        return failures > 1;
    }

    void endNoLaterThan(Validity other) {
        validUntil = Math.min(validUntil, other.validUntil);
        renewAt = Math.min(renewAt, other.renewAt);
        confirmedAt = Math.min(confirmedAt, other.confirmedAt);
    }

    void endAt(long endOfMaxHold) {
        maxHoldEndsAt = endOfMaxHold;
        validUntil = Math.min(validUntil, endOfMaxHold);
    }

    void lose(String reason) {
        if (!isOver()) {
            loss = reason;
            state = TRANSITIONS.move(state, State.LOST);
        }
    }

    void release() {
        if (!isOver()) {
            state = TRANSITIONS.move(state, State.RELEASED);
        }
    }

    /** When a grant that is not over needs its next look. */
    long wakeAt() {
        return state == State.RENEWING ? validUntil : Math.min(renewAt, validUntil);
    }

    boolean isOver() {
        State current = state;
        return current == State.LOST || current == State.RELEASED;
    }

    boolean hasMaxHold() {
        return maxHoldEndsAt != NEVER;
    }

    boolean isMaxHoldOver(long now) {
        return now >= maxHoldEndsAt;
    }

    long confirmedAt() {
        return confirmedAt;
    }

    long validUntil() {
        return validUntil;
    }

    /** Returns why the grant was lost, or null if it was not. */
    @Nullable
    String loss() {
        return state == State.LOST ? loss : null;
    }
}
