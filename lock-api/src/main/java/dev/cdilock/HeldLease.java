package dev.cdilock;

/**
 * A lease and the right to release it.
 *
 * <p>Do not implement this interface: later releases add methods.
 */
public interface HeldLease extends Lease, AutoCloseable {
    /**
     * Gives up this hold; a name is released when its last hold is. Any thread may call it, and a second call does
     * nothing. It waits for Redis for at most the grace, and not for transactions. A release that cannot reach Redis is
     * retried in the background and is no error.
     *
     * @throws LockLostException if the lease was lost while it was open
     */
    @Override
    void close();
}
