package dev.cdilock.internal.engine.lock;

import dev.cdilock.LockSettings;

/**
 * The settings that bound a wait.
 *
 * @param answerTimeout how long a caller waits for the store's answer, in nanoseconds
 * @param releaseTimeout the same for a release
 */
public record WaitLimits(long answerTimeout, long releaseTimeout, int maxWaiters) {
    /** A part of the grace is kept for getting the thread going again. */
    static WaitLimits of(LockSettings settings) {
        long answerTimeout = settings.grace().toNanos() * 4 / 5;
        return new WaitLimits(answerTimeout, settings.backgroundRelease() ? 0 : answerTimeout, settings.maxWaiters());
    }
}
