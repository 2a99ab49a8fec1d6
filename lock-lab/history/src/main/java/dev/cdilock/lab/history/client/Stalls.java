package dev.cdilock.lab.history.client;

import java.util.concurrent.locks.LockSupport;

/** Measures the time for which this JVM stood still, by how late a sleeping thread wakes: stopped, collecting or starved. */
final class Stalls {
    private static final long PERIOD_NANOS = 10_000_000;

    private record Beat(long at, long stalled) {
        long stalledUpTo(long now) {
            long late = now - at - PERIOD_NANOS;
            return late > PERIOD_NANOS ? stalled + late : stalled;
        }
    }

    private volatile Beat last = new Beat(System.nanoTime(), 0);

    /** Needs a thread of its own, and never returns. */
    void measure() {
        while (true) {
            LockSupport.parkNanos(PERIOD_NANOS);
            long now = System.nanoTime();
            last = new Beat(now, last.stalledUpTo(now));
        }
    }

    /** Returns the nanoseconds so far, with those of a stall that the measuring thread has not woken from yet. */
    long total() {
        // The clock first: a caller that is held up between the two must not take its own delay for the JVM's.
        long now = System.nanoTime();
        return last.stalledUpTo(now);
    }
}
