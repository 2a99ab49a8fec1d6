package dev.cdilock.internal.jta;

/** A locked call or its fence, as a transaction that has joined sees it. */
public interface Participant {
    /** Each call is followed by one of {@link #transactionEnded}. */
    void transactionJoined();

    /** Throws if the transaction must roll back, as it must once the lease is lost. */
    void beforeCommit();

    /** May be called on any thread, and while the body still runs: a timeout ends a transaction that way. */
    void transactionEnded(boolean committed);
}
