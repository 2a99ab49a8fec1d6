package dev.cdilock;

import java.time.Duration;

/**
 * Hears what happens to this node's locks. Make it a bean, or give it to the builder.
 *
 * <p>Each {@link #waiting} is followed by one {@link #granted} or {@link #refused}, and each {@code granted} by one
 * {@link #released} when the lease is closed, lost or not. Re-entries are not reported. Methods run on the thread that
 * acquires or closes, or on a library thread, so keep them quick. What they throw is logged and goes no further.
 */
public interface LockListener {
    /** A caller has asked for a lock. */
    default void waiting(LockUse use) {}

    /** The caller has the lock. */
    default void granted(LockUse use, Duration waited) {}

    /**
     * The caller did not get the lock.
     *
     * @param reason a {@link LockException}; a {@code CancellationException} if the caller no longer needed the lock;
     *     or an {@link IllegalStateException} if it held a name in a weaker mode
     */
    default void refused(LockUse use, Duration waited, RuntimeException reason) {}

    /** The caller has closed its lease. */
    default void released(LockUse use, Duration held) {}

    /** A lease was lost. */
    default void lost(LeaseLost loss) {}
}
