package dev.cdilock.internal.jta;

/** A locked call, as the transaction that its body runs in sees it. */
public interface Participant {
    /** Keeps the lock until a matching {@link #transactionEnded}. */
    void transactionJoined();

    /** Throws if the lease is lost, and the transaction then rolls back. */
    void ensureValid();

    /** May be called on any thread, and while the body still runs: a timeout ends a transaction that way. */
    void transactionEnded(boolean committed);
}
