package dev.cdilock.internal.fence;

/** Runs the fence's housekeeping on the caller's thread, where a routing data source finds its tenant. */
public interface OwnTransactions {
    /** Runs the work with the thread's transaction suspended. */
    void withNone(Runnable work);

    /** Runs the work in a new transaction, with the thread's own suspended. */
    void withNew(Runnable work);
}
