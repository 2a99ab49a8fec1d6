package dev.cdilock.internal.redis.transport;

/**
 * Who may read a lane's connection. The lane's monitor guards it, except where a method says otherwise.
 *
 * <pre>
 * NOBODY           --calls are queued-----------------&gt; CALLER or THREAD
 * CALLER or THREAD --no work is left------------------&gt; NOBODY
 * CALLER           --work is left, or the caller failed--&gt; THREAD
 * </pre>
 *
 * A caller's turns are numbered, so that one who has lost the turn cannot end another's.
 */
final class Turn {
    /** No caller's turn has this number. */
    static final long NONE = 0;

    enum Holder {
        NOBODY,
        CALLER,
        THREAD
    }

    private volatile Holder holder = Holder.NOBODY;
    private long number;
    private long watchedNumber;
    private long watchedSince;

    /** Needs no monitor. */
    Holder holder() {
        return holder;
    }

    /** Returns the turn's number, or {@link #NONE} if somebody has the turn. */
    long takeForCaller() {
        if (holder != Holder.NOBODY) {
            return NONE;
        }
        holder = Holder.CALLER;
        return ++number;
    }

    boolean isCallers(long callersTurn) {
        return holder == Holder.CALLER && number == callersTurn;
    }

    /** Tells for how long this method has seen the same caller's turn, which spares callers a look at the clock. */
    long callerSeenFor(long now) {
        if (holder != Holder.CALLER || watchedNumber != number) {
            watchedNumber = number;
            watchedSince = now;
        }
        return now - watchedSince;
    }

    void passTo(Holder next) {
        holder = next;
    }
}
