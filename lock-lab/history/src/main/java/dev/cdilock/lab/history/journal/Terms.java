package dev.cdilock.lab.history.journal;

/**
 * What a request asked for. Lengths of time are in nanoseconds.
 *
 * @param permits 1 for an exclusive request, or {@link #SHARED}
 * @param take how many of the permits it holds
 */
public record Terms(Style style, int permits, int take, long lease, long minHold) {
    public static final int SHARED = 0;

    public Terms(Style style, int permits, long lease, long minHold) {
        this(style, permits, 1, lease, minHold);
    }

    public boolean exclusive() {
        return permits == 1;
    }

    public boolean shared() {
        return permits == SHARED;
    }
}
