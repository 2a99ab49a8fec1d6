package dev.cdilock;

/**
 * A view of a held lock, which cannot release it. Thread-safe.
 *
 * <p>Do not implement this interface: later releases add methods.
 */
public interface Lease {
    /**
     * Returns a number greater than that of every earlier grant on this name. A store that refuses writes with a lower
     * token than it has seen is safe from a holder that stalled. Tokens exceed 2^53: put them in JSON as strings.
     *
     * @throws IllegalStateException if the lease is not exclusive, or covers several names
     */
    long fencingToken();

    /**
     * Returns the token of one of this lease's names.
     *
     * @throws IllegalStateException if the lease is not exclusive
     * @throws IllegalArgumentException if the lease does not cover the name
     */
    long fencingToken(String name);

    /** Tells, with no I/O, whether every name is still held. Once false, it stays false. */
    boolean isValid();

    /** Throws {@link LockLostException} unless the lease {@linkplain #isValid is valid}. */
    void ensureValid();

    /**
     * Runs the action once, on a library thread, when the lease is lost, or soon if it is lost already. A normal
     * release does not run it.
     */
    void onLost(Runnable action);

    /**
     * Ties the calling thread's JTA transaction to this lease, where that does not happen by itself, as on another
     * thread. Call it straight after the transaction has begun, before anything is read. The lock is then held until the
     * transaction has ended, a loss rolls the transaction back, and an exclusive lease guards the database in it.
     *
     * @throws IllegalStateException if the thread has no JTA transaction that the library can see, as outside CDI, or
     *     if the lease is from {@link LockRequest#acquireAsync}
     * @throws LockLostException if the lease is lost or the fence refuses it; the transaction can then only roll back
     * @throws LockUnavailableException if the fence could not be read; the transaction can then only roll back
     */
    void joinTransaction();
}
