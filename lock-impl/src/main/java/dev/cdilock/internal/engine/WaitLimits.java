package dev.cdilock.internal.engine;

import dev.cdilock.LockSettings;
import java.time.Duration;

/**
 * The settings that bound a wait.
 *
 * @param answerTimeout how long a caller waits for the store's answer, in nanoseconds
 * @param releaseTimeout the same for a release
 */
record WaitLimits(Duration defaultMaxWait, long answerTimeout, long releaseTimeout, int maxWaiters) {
    /** A part of the grace is kept for getting the thread going again. */
    static WaitLimits of(LockSettings settings) {
        long answerTimeout = settings.grace().toNanos() * 4 / 5;
        long releaseTimeout = settings.backgroundRelease() ? 0 : answerTimeout;
        return new WaitLimits(settings.maxWait(), answerTimeout, releaseTimeout, settings.maxWaiters());
    }

    long deadline(Options options, long start) {
        return start + (options.maxWait() != null ? options.maxWait() : defaultMaxWait).toNanos();
    }
}
