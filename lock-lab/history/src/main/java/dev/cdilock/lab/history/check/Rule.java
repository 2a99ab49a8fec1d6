package dev.cdilock.lab.history.check;

/** What a run checks. */
public enum Rule {
    /** Conflicting leases are never valid at once. */
    EXCLUSION,
    /** Nobody enters during another's {@code minHold}. */
    MIN_HOLD,
    /** Tokens are unique, and none is given out while a lower one is valid or still to be given out. */
    TOKEN_ORDER,
    /** Each write that the fence accepts builds on the one before. */
    NO_LOST_UPDATE,
    /** A cached value is loaded once. */
    SINGLE_LOAD,
    /** An acquire ends within {@code maxWait} plus the grace, and a {@code close()} within the grace. */
    DEADLINE,
    /** Once the faults end, every thread is served. */
    PROGRESS,
    /** Once the threads rest, every name is free. */
    NOTHING_HELD,
    /** No undocumented exception, no silent loss, and no client that ends by itself. */
    API_CONTRACT
}
