package dev.cdilock.testkit;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for a state that can only be polled. */
final class Await {
    static final Duration LIMIT = Duration.ofMinutes(1);

    private Await() {}

    /** A server that does not answer, or answers with an error, counts as "not yet". */
    static void until(String what, BooleanSupplier condition) {
        long start = System.nanoTime();
        RuntimeException last = null;
        while (System.nanoTime() - start < LIMIT.toNanos()) {
            try {
                if (condition.getAsBoolean()) {
                    return;
                }
            } catch (UncheckedIOException | ErrorReplyException e) {
                last = e;
            }
            pause();
        }
        throw new IllegalStateException("Gave up after " + LIMIT.toSeconds() + " s of waiting until " + what, last);
    }

    /** Tells whether the condition came true in time. */
    static boolean atMost(int seconds, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > Duration.ofSeconds(seconds).toNanos()) {
                return false;
            }
            pause();
        }
        return true;
    }

    private static void pause() {
        try {
            Thread.sleep(20);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for Redis", e);
        }
    }
}
