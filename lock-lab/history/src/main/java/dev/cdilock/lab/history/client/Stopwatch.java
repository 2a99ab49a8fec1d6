package dev.cdilock.lab.history.client;

import dev.cdilock.lab.history.journal.Wait;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Times one worker's waits for the lock, and reports each that went further past its limit than any before it. */
final class Stopwatch {
    private final LongSupplier clock;
    private final LongSupplier stalls;
    private final Consumer<Wait> onWorst;
    private boolean warm;
    private boolean running;
    private long maxWait;
    private long stalledBefore;
    private long startedAt;
    private long worst;

    Stopwatch(LongSupplier clock, LongSupplier stalls, Consumer<Wait> onWorst) {
        this.clock = clock;
        this.stalls = stalls;
        this.onWorst = onWorst;
    }

    /** Nothing is timed before this: a first call loads classes, for as long as a busy machine makes it. */
    void warmedUp() {
        warm = true;
    }

    void start(Duration limit) {
        running = warm;
        maxWait = limit.toNanos();
        stalledBefore = stalls.getAsLong();
        startedAt = clock.getAsLong();
    }

    /** Does nothing if it is stopped already. */
    void stop() {
        if (running) {
            running = false;
            long took = clock.getAsLong() - startedAt;
            Wait wait = new Wait(startedAt, maxWait, took, Math.max(0, stalls.getAsLong() - stalledBefore));
            if (wait.pastMaxWait() > worst) {
                worst = wait.pastMaxWait();
                onWorst.accept(wait);
            }
        }
    }
}
