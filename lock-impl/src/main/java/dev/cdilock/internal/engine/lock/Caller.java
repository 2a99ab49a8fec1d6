package dev.cdilock.internal.engine.lock;

import org.jspecify.annotations.Nullable;

/** What a name needs of a call that waits for it or owns it. It is asked under the monitor, so nothing here may block. */
public interface Caller {
    /** Who asks, for people who look at the lock. */
    String method();

    /** The name that its thread had when it asked, or empty. */
    String threadName();

    boolean isExclusive();

    boolean isFair();

    boolean hasMaxHold();

    /** The thread that took it, unless that has let go of it. */
    @Nullable
    Thread thread();

    boolean mayReenterOn(Thread thread);

    boolean hasReceivedItsLease();

    /** Tells whether an {@code Error} has ended the call, so that it will never leave by itself. */
    boolean isAbandoned();

    /** Tells the listeners that an abandoned call is over. It does no harm a second time. */
    void endForListeners();

    /** Returns what makes the call look at its waiter again. */
    Runnable wakeUp();

    /** Does nothing once the call has begun to close. */
    void lost(String name, String reason);

    /** For a loss that its close has found, and that came before the lease's time was over. */
    void foundLost(String name, String reason);
}
