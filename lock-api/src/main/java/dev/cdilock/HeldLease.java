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
     * <p>If a transaction has joined the lease, as an exclusive lease's own does, the lock is freed when that has ended.
     *
     * @throws LockLostException if the lease was lost while it was open. On the thread and in the request that took it,
     *     not after a transaction has committed under it.
     */
    @Override
    void close();

    /**
     * Turns this exclusive lease into a shared one, so that readers can enter and no writer gets between. From then on
     * it has no fencing token, and cannot become exclusive again. A second call does nothing.
     *
     * <p>It waits for Redis as {@link #close} does. If Redis is away, readers stay out until it is back. If a transaction
     * has joined the lease, all this happens when that has ended.
     *
     * @throws IllegalStateException if the lease is not exclusive, has a {@code minHold}, or is not its thread's only
     *     hold on a name
     * @throws LockLostException if the lease is lost or closed
     */
    void downgrade();
}
