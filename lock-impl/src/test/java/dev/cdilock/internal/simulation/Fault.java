package dev.cdilock.internal.simulation;

/** What can go wrong in a run. A seed picks a few kinds, so that a rare one is not always drowned by the others. */
enum Fault {
    LOST_REQUESTS,
    LATE_REQUESTS,
    DOUBLED_REQUESTS,
    LOST_REPLIES,
    LATE_REPLIES,
    LOST_PUSHES,
    LATE_PUSHES,
    DOUBLED_PUSHES,
    NO_SUBSCRIPTION,
    OUTAGE,
    PAUSE,
    /** Shorter than half of any lease. */
    SHORT_PAUSE,
    /** A restart or a failover, to older data or none. */
    DATA_LOSS,
    /** A data loss under a holder, whose node may be cut off, while another node wants its name. */
    LOSS_UNDER_A_HOLDER,
    /** It ends no connection. */
    FLUSH,
    CLOCK_BACK,
    FORCED_RELEASE,
    SLOW_CALLBACKS,
    SHUTDOWN,
    /** The stack or the heap is full. It strikes only where the engine's classes call the {@link Tripwire}. */
    ERRORS
}
