package dev.cdilock;

/**
 * One node's way to the locks. Inject it, or build one with {@code RedisLocks.builder} outside CDI. Thread-safe.
 *
 * <p>Do not implement this interface: later releases add methods.
 */
public interface Locks {
    /**
     * Starts a request for the given names, which are taken all or nothing. Names are literal, not templates.
     *
     * @throws IllegalArgumentException if there is no name or more than 1,000, or if one is empty, longer than 1,024
     *     bytes of UTF-8 or has an unpaired surrogate
     */
    LockRequest named(String... names);

    /**
     * Returns the lease that this thread took last and still has open.
     *
     * @throws IllegalStateException if it has none
     */
    Lease current();
}
