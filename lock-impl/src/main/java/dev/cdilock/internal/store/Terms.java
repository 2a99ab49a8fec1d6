package dev.cdilock.internal.store;

/**
 * What the store records of a request's options.
 *
 * @param permits {@link #SHARED}, {@link #EXCLUSIVE}, or the size of a semaphore
 * @param take how many of the permits it stands for, or how many shared holders
 */
public record Terms(int permits, int take, long leaseMillis, long minHoldMillis) {
    public static final int SHARED = 0;
    public static final int EXCLUSIVE = 1;

    public Terms(int permits, long leaseMillis, long minHoldMillis) {
        this(permits, 1, leaseMillis, minHoldMillis);
    }

    public boolean differsOnlyInTake(Terms other) {
        return permits == other.permits && leaseMillis == other.leaseMillis && minHoldMillis == other.minHoldMillis;
    }
}
