package dev.cdilock.internal.engine;

/** Ties a hold to transactions, of which the engine knows nothing. */
public interface TransactionJoiner {
    /** Does what {@link dev.cdilock.Lease#joinTransaction} says. */
    void joinByHand();
}
