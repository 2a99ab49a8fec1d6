package dev.cdilock;

/**
 * A lease and the right to release it.
 *
 * <p>Do not implement this interface: later releases add methods.
 */
public interface HeldLease extends Lease, AutoCloseable {
    /**
     * Gives up this hold; a name is released when its last hold is. Any thread may call it, and a second call does
     * nothing. It waits for Redis for at most the grace. A release that cannot reach Redis is retried in the background
     * and is no error.
     *
     * <p>The lock is freed even if a transaction is still open, unless that has {@linkplain #joinTransaction joined}.
     * Inside a transaction, use {@link LockRequest#call} or {@link LockRequest#run}.
     *
     * @throws LockLostException if the lease was lost while it was open
     */
    @Override
    void close();
}
