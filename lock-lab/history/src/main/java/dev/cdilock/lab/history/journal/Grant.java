package dev.cdilock.lab.history.journal;

import java.util.Locale;

/**
 * One name that one acquire was granted. Times come from {@link System#nanoTime}, which on Linux is one clock for all
 * processes.
 *
 * <p>A lease that has turned invalid stays so. It was therefore valid during all of {@code from} to {@code until}, however
 * its thread was paused between reading the clock and asking.
 *
 * @param token the fencing token; 0 unless exclusive
 * @param requestedAt read before the call
 * @param from read after the call returned
 * @param until read before the last {@code isValid()} that was true, or {@link #NEVER}
 * @param filled the cache generation that it loaded and stored while still valid, or 0
 */
public record Grant(
        String client, String name, Terms terms, long token, long requestedAt, long from, long until, long filled) {
    public static final long NEVER = Long.MIN_VALUE;

    private static final int HAND_OFF_BITS = 10;

    public boolean wasValid() {
        return until != NEVER;
    }

    /** Tells whether the token shows a hand-off inside the node, which Redis took no part in. */
    public boolean handedOff() {
        return token % (1 << HAND_OFF_BITS) != 0;
    }

    /** Returns Redis's wall clock when it made a token. */
    public static long mintedAtMicros(long token) {
        return token >> HAND_OFF_BITS;
    }

    @Override
    public String toString() {
        return "%s on %s (%s, %s, lease %d ms, token %d): asked %s, got %s, %s"
                .formatted(
                        client,
                        name,
                        terms.style(),
                        terms.shared() ? "shared" : "takes " + terms.take() + " of " + terms.permits(),
                        terms.lease() / 1_000_000,
                        token,
                        time(requestedAt),
                        time(from),
                        wasValid() ? "valid until " + time(until) : "never seen valid");
    }

    /** Shows a reading of the clock in seconds, as all evidence does. */
    public static String time(long nanos) {
        return String.format(Locale.ROOT, "%.6f", nanos / 1e9);
    }
}
