package dev.cdilock.internal.engine.lock;

import dev.cdilock.LockBusyException;
import dev.cdilock.internal.store.Terms;
import org.jspecify.annotations.Nullable;

/** One caller's wait for one name. It is settled once, under the monitor, and its caller reads that without it. */
public final class Waiter {
    final Caller caller;
    final Terms terms;

    /** The thread that made the call, even if it does not wait itself. */
    final Thread asker;

    final long calledAt;
    final long deadline;

    /** Where it waits now. */
    @Nullable
    WaiterGroup group;

    long arrivedAt;

    /** The {@code max-waiters} that it is beyond, or 0. Such a waiter stays only if the store grants at once. */
    int beyondLimit;

    /** Whether its request is on its way behind another name's, in a {@link Chain}. */
    boolean followsAnother;

    private volatile boolean isDropped;
    private volatile long expectsItsTurnUntil;
    private volatile @Nullable Share share;
    private volatile @Nullable RuntimeException refusal;
    private long token;

    public Waiter(Caller caller, Terms terms, Thread asker, long calledAt, long deadline) {
        this.caller = caller;
        this.terms = terms;
        this.asker = asker;
        this.calledAt = calledAt;
        this.deadline = deadline;
    }

    /** The grant knows its owner before the owner can know the grant, so no error leaves a body running unrecorded. */
    void accept(Grant granted) {
        Share own = new Share(granted, terms.take());
        granted.ownership.add(own, caller);
        enter(own);
    }

    void reenter(Share own) {
        own.add(caller);
        enter(own);
    }

    private void enter(Share own) {
        token = own.grant.ownership.token();
        share = own;
    }

    /** A call that keeps earlier names would hold up their waiters if it started at the back of each queue. */
    long waitingSince() {
        return isPlain() ? calledAt : arrivedAt;
    }

    /** From then on, evidence of another holder ends its wait. */
    long waitsUntil() {
        return beyondLimit > 0 ? Math.min(arrivedAt, deadline) : deadline;
    }

    LockBusyException busy(String name, String holder) {
        return beyondLimit > 0 ? Refusals.tooManyWaiters(name, holder, beyondLimit) : Refusals.busy(name, holder);
    }

    /** Does nothing if it is settled. */
    void refuse(RuntimeException why) {
        if (!isSettled()) {
            refusal = why;
        }
    }

    /** Wakes its thread ahead of a hand-off that is due by then. */
    void expectTurn(long instant, Change change) {
        if (caller.thread() != null) {
            expectsItsTurnUntil = instant;
            change.wake(caller.wakeUp());
        }
    }

    /** Tells whether its thread should stay awake, since waking it would take a good part of its turn. */
    public boolean expectsItsTurn(long now) {
        return now < expectsItsTurnUntil;
    }

    void drop() {
        isDropped = true;
    }

    /** Tells whether it has left the queue since its turn to ask has not come. Its caller must ask again. */
    public boolean isDropped() {
        return isDropped;
    }

    public boolean isSettled() {
        return share != null || refusal != null || isDropped;
    }

    /** Tells whether it is exclusive and not fair, and so shares its node's one place in the store's queue. */
    boolean isPlain() {
        return caller.isExclusive() && !caller.isFair();
    }

    /** Tells whether its grant may have other owners too. */
    boolean canShare() {
        return !caller.isExclusive() && !caller.hasMaxHold() && terms.minHoldMillis() == 0;
    }

    /** Tells whether it waits in one place with its node's other readers or permit takers on the same terms. */
    boolean isPooled() {
        return canShare() && !caller.isFair();
    }

    @Nullable
    public Share share() {
        return share;
    }

    @Nullable
    public RuntimeException refusal() {
        return refusal;
    }

    public long token() {
        return token;
    }
}
