package dev.cdilock.internal.engine.lock;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Refusal;
import dev.cdilock.internal.store.Terms;
import org.jspecify.annotations.Nullable;

/**
 * One id's requests for a grant, from the first until it wins or is withdrawn.
 *
 * <p>At most one request is in flight. A grant counts from when its request was sent, since the store cannot have made
 * it earlier. A pushed grant counts only if it echoes the latest attempt: had the store seen a later one first, the
 * push would carry that number, and had it not, the later one's answer brings the grant. A push that
 * overtakes the request's answer waits for it, since only that shows whether the store had been emptied.
 *
 * <p>A withdrawn bid is cleaned up only after its request in flight is answered, so that the two cannot cross. A request
 * that failed on the way may still arrive at any time, so from then on the id ends with a tombstone.
 */
final class Bid {
    enum State {
        /** A request must be sent before this change ends. */
        DUE,
        SENT,
        /** News has come since the request left, so a refusal is followed by another request at once. */
        SENT_AND_DUE,
        /** It has a place in the store's queue, behind a holder. */
        QUEUED,
        /** Its last request failed, or may have been refused for a release of this node that is still on its way. */
        BACKING_OFF,
        WON,
        /** Nobody wants it any more, but a request is still in flight. */
        WITHDRAWING,
        WITHDRAWN
    }

    static final Transitions<State> TRANSITIONS = new Transitions<>(State.class)
            .from(State.DUE, State.SENT, State.BACKING_OFF, State.WITHDRAWN)
            .from(State.SENT, State.SENT_AND_DUE, State.DUE, State.QUEUED, State.BACKING_OFF, State.WON)
            .from(State.SENT, State.WITHDRAWING, State.WITHDRAWN)
            .from(State.SENT_AND_DUE, State.DUE, State.BACKING_OFF, State.WON, State.WITHDRAWING, State.WITHDRAWN)
            .from(State.QUEUED, State.DUE, State.WON, State.WITHDRAWN)
            .from(State.BACKING_OFF, State.DUE, State.WON, State.WITHDRAWN)
            .from(State.WITHDRAWING, State.WITHDRAWN);

    private static final long POLL = MILLISECONDS.toNanos(50);
    private static final long OWN_RELEASE_POLL = MILLISECONDS.toNanos(5);

    final String id;
    final Alarm alarm = new Alarm();
    private volatile State state = State.DUE;
    private Terms terms;
    private Cleanup cleanup = Cleanup.NONE;

    /** The terms on which a pushed grant counts: the first, for as long as nothing has come between. */
    private @Nullable Terms pushableTerms;

    private Attempt latest = new Attempt(0, 0, Rechecks.USUAL, Long.MAX_VALUE);
    private int askedFor;
    private int failures;
    private String holder = Refusals.UNKNOWN_HOLDER;
    private @Nullable Place place;
    private @Nullable Failure failure;
    private @Nullable Push early;

    record Push(int attempt, long tokenBase) {}

    /**
     * One request.
     *
     * @param recheckIn how long after it the next is due, if nothing happens
     * @param givingBackSince when the oldest release of this node that may arrive after it began
     */
    record Attempt(int number, long sentAt, long recheckIn, long givingBackSince) {}

    /** What the store last said of the bid's place in its queue. */
    private record Place(long holderExpiresAt) {}

    Bid(String id, Terms terms) {
        this.id = id;
        this.terms = terms;
        pushableTerms = terms;
    }

    /**
     * Makes the next request ask on these terms, so that the bid keeps its place when its first waiter changes. Returns
     * false if the store may have a grant on the old terms, or may yet make one. A request in flight is waited out.
     */
    boolean adopt(Terms wanted) {
        if (terms.equals(wanted) || isInFlight()) {
            return true;
        }
        if (failure != null || cleanup == Cleanup.TOMBSTONE || terms.take() != wanted.take()) {
            return false;
        }
        pushableTerms = null;
        terms = wanted;
        return true;
    }

    /** Returns the next attempt. Its number stays 0 for as long as nobody would wait in a place. */
    Attempt prepare(long now, boolean wantsPlace, long recheckIn, long givingBackSince) {
        int number = latest.number() > 0 || wantsPlace ? latest.number() + 1 : 0;
        latest = new Attempt(number, now, recheckIn, givingBackSince);
        return latest;
    }

    void sent(int permits) {
        askedFor = permits;
        moveTo(State.SENT);
    }

    void askSoon() {
        if (state == State.SENT) {
            moveTo(State.SENT_AND_DUE);
        } else {
            askIfIdle();
        }
    }

    void askIfIdle() {
        if (state == State.QUEUED || state == State.BACKING_OFF) {
            moveTo(State.DUE);
        }
    }

    void retakePlace() {
        if (place != null && !isInFlight()) {
            place = null;
            askIfIdle();
        }
    }

    /** The store's word on the holder may be old for a bid that is not its node's first. */
    boolean showsAHolder(long waiterArrivedAt, long now) {
        return state == State.QUEUED
                && now - latest.sentAt() <= 2 * Rechecks.USUAL
                && refusalAppliesTo(waiterArrivedAt);
    }

    /**
     * A refusal says nothing to a waiter that came after a release which the request may have overtaken. Nor does it to
     * a later reader or permit taker, which may fit beside the waiters ahead of it by now.
     */
    boolean refusalAppliesTo(long waiterArrivedAt) {
        return waiterArrivedAt < latest.givingBackSince()
                && (terms.permits() == Terms.EXCLUSIVE || waiterArrivedAt <= latest.sentAt());
    }

    /** Asks again for waiters that the refusal did not apply to, after a pause if the same release is still on its way. */
    void askAgain(long givingBackSince) {
        askIfIdle();
        if (givingBackSince != Long.MAX_VALUE && givingBackSince <= latest.givingBackSince()) {
            moveTo(State.BACKING_OFF);
        }
    }

    /** Tells whether the store has granted its first request, and so had nobody waiting. */
    boolean wonAtOnce() {
        return latest.number() <= 1 && place == null;
    }

    /** How many permits a request in flight is likely to bring. One that has been refused before is not. */
    int expectedPermits() {
        return isInFlight() && place == null ? askedFor : 0;
    }

    long sentAt() {
        return latest.sentAt();
    }

    boolean hasPlace() {
        return place != null;
    }

    /** Returns the grant's validity if the bid has won. {@code wanted} is null if nobody waits for it. */
    @Nullable
    Validity granted(long now, @Nullable Terms wanted) {
        cleanup = cleanup.atLeast(Cleanup.RELEASE);
        long lease = MILLISECONDS.toNanos(terms.leaseMillis());
        if (state == State.WITHDRAWING || !terms.equals(wanted)) {
            moveTo(State.WITHDRAWN);
            return null;
        }
        if (now - latest.sentAt() >= lease * 2 / 3) {
            failure = new Failure("Redis answered too late for a lease this short", null, true, false);
            moveTo(State.DUE);
            return null;
        }
        moveTo(State.WON);
        return new Validity(latest.sentAt(), lease);
    }

    /** Returns the grant's validity if the pushed grant counts. */
    @Nullable
    Validity pushed(int echoed, long tokenBase, long now, @Nullable Terms wanted) {
        long lease = MILLISECONDS.toNanos(terms.leaseMillis());
        boolean fresh = echoed == latest.number() && now - latest.sentAt() < lease / 3;
        if (!fresh || wanted == null || !wanted.equals(pushableTerms)) {
            askSoon();
            return null;
        }
        if (isInFlight()) {
            early = new Push(echoed, tokenBase);
            return null;
        }
        cleanup = cleanup.atLeast(Cleanup.RELEASE);
        moveTo(State.WON);
        return new Validity(latest.sentAt(), lease);
    }

    @Nullable
    Push takeEarlyPush() {
        Push push = early;
        early = null;
        return push;
    }

    /** Tells whether an answer or a push may yet bring a grant that was asked for before the instant. */
    boolean mayWinFromBefore(long instant) {
        return isStanding() && latest.sentAt() < instant && (isInFlight() || pushableTerms != null);
    }

    /** The next push may come from another primary, in whose recovery window no grant counts. */
    void distrustPushes() {
        pushableTerms = null;
    }

    /** Returns whether the store had dropped the bid's place. */
    boolean refused(Refusal refusal, long now) {
        boolean wasDropped = place != null && refusal.newPlace();
        failures = 0;
        failure = null;
        holder = refusal.holder();
        if (latest.number() > 0) {
            cleanup = cleanup.atLeast(Cleanup.RELEASE);
            place = new Place(now + MILLISECONDS.toNanos(refusal.expiresInMillis() + 1));
        }
        if (state == State.WITHDRAWING) {
            moveTo(State.WITHDRAWN);
        } else {
            moveTo(state == State.SENT && place != null ? State.QUEUED : State.DUE);
        }
        return wasDropped;
    }

    void skipped() {
        moveTo(state == State.WITHDRAWING ? State.WITHDRAWN : State.DUE);
    }

    void failed(Failure failed) {
        if (failed.mayHaveRun()) {
            cleanup = Cleanup.TOMBSTONE;
        }
        failure = failed;
        failures++;
        pushableTerms = null;
        moveTo(state == State.WITHDRAWING ? State.WITHDRAWN : State.BACKING_OFF);
    }

    void withdraw() {
        if (isStanding()) {
            moveTo(isInFlight() ? State.WITHDRAWING : State.WITHDRAWN);
        }
    }

    private void moveTo(State next) {
        state = TRANSITIONS.move(state, next);
    }

    /** When a queued or failed bid should ask again. */
    long askAgainAt(long now, boolean pushesArrive) {
        if (state == State.BACKING_OFF) {
            return now + (failure == null ? OWN_RELEASE_POLL : Backoff.after(failures, Backoff.URGENT));
        }
        long routine = latest.sentAt() + (pushesArrive ? latest.recheckIn() : POLL);
        return place == null ? now : Math.min(place.holderExpiresAt(), routine);
    }

    /** The latest deadline that the last refusal ends. Without a place it says nothing to a waiter that came later. */
    long refusedUpTo(long now) {
        return place != null ? now : latest.sentAt();
    }

    State state() {
        return state;
    }

    /** Tells, with or without the monitor, whether it has neither won nor been withdrawn. */
    boolean isStanding() {
        State current = state;
        return current != State.WON && current != State.WITHDRAWING && current != State.WITHDRAWN;
    }

    private boolean isInFlight() {
        return state == State.SENT || state == State.SENT_AND_DUE;
    }

    /** Tells whether the store is failing this bid, or has been silent for too long. */
    boolean isInOutage(long now, long answerTimeout) {
        return failure != null || (isInFlight() && now - latest.sentAt() > answerTimeout);
    }

    Terms terms() {
        return terms;
    }

    Cleanup cleanup() {
        return cleanup;
    }

    String holder() {
        return holder;
    }

    @Nullable
    Failure failure() {
        return failure;
    }
}
