package dev.cdilock.internal.engine.lock;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

/**
 * How often a node that gets pushes asks about the names that it waits for. Each request books the next in a common
 * timetable, so a node that waits for thousands of names asks about each less often.
 */
final class Rechecks {
    /** Well inside an offer's window, so that a waiter whose push is lost still claims its offer. */
    static final long USUAL = MILLISECONDS.toNanos(500);

    private static final long LONGEST = SECONDS.toNanos(8);
    private static final long SPACING = MICROSECONDS.toNanos(2_500);

    private long bookedUntil;

    /** Returns the time until the booked request. */
    synchronized long book(long now) {
        bookedUntil = Math.min(Math.max(bookedUntil, now) + SPACING, now + LONGEST);
        return Math.max(USUAL, bookedUntil - now);
    }
}
