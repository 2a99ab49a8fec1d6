package dev.cdilock.lab.history.journal;

/**
 * What a request asked for. Lengths of time are in nanoseconds.
 *
 * @param permits 1 for an exclusive request, or {@link #SHARED}
 */
public record Terms(Style style, int permits, long lease, long minHold) {
    public static final int SHARED = 0;

    public boolean exclusive() {
        return permits == 1;
    }

    public boolean shared() {
        return permits == SHARED;
    }
}
