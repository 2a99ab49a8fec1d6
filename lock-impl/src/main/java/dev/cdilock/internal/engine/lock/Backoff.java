package dev.cdilock.internal.engine.lock;

import java.util.concurrent.TimeUnit;

/** The pause before a failed call is made again. The first retry is immediate, since a stale connection fails once. */
final class Backoff {
    /** The longest pause while a caller waits or a lease runs out. */
    static final long URGENT = TimeUnit.MILLISECONDS.toNanos(100);

    /** The longest pause of a clean-up that nobody waits for. */
    static final long BACKGROUND = TimeUnit.MILLISECONDS.toNanos(500);

    private Backoff() {}

    static long after(int failures, long longest) {
        return failures <= 1 ? 0 : Math.min(longest, TimeUnit.MILLISECONDS.toNanos(1L << Math.min(failures + 1, 20)));
    }
}
