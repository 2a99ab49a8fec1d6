package dev.cdilock.lab.release.fence;

import dev.cdilock.internal.database.Action;

/** An application of either release. It names no class of the library, since each release has its own copy of those. */
public interface Cashier extends AutoCloseable {
    /** Adds one to an account under its lock, in one transaction, and returns the lease's token. */
    long deposit(String account, Guard guard, Action afterTheRead, Action atTheCommit) throws Exception;

    @Override
    void close();

    enum Guard {
        /** Nothing is set, so the release has no fence and the current code has one. */
        DEFAULTS,
        FENCED,
        UNFENCED
    }
}
