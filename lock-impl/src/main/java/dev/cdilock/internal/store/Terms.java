package dev.cdilock.internal.store;

/**
 * What the store records of a request's options.
 *
 * @param permits {@link #SHARED}, {@link #EXCLUSIVE}, or the size of a semaphore
 */
public record Terms(int permits, long leaseMillis, long minHoldMillis) {
    public static final int SHARED = 0;
    public static final int EXCLUSIVE = 1;
}
