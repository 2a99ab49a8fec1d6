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
    private Runnable stop = () -> {};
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
        stop = startAnother(limit);
    }

    /** Does nothing if it is stopped already. */
    void stop() {
        stop.run();
        stop = () -> {};
    }

    /** Times a wait that overlaps others. Any thread may end it, by running the result once. */
    Runnable startAnother(Duration limit) {
        if (!warm) {
            return () -> {};
        }
        long stalledBefore = stalls.getAsLong();
        long startedAt = clock.getAsLong();
        return () -> {
            long took = clock.getAsLong() - startedAt;
            note(new Wait(startedAt, limit.toNanos(), took, Math.max(0, stalls.getAsLong() - stalledBefore)));
        };
    }

    private synchronized void note(Wait wait) {
        if (wait.pastMaxWait() > worst) {
            worst = wait.pastMaxWait();
            onWorst.accept(wait);
        }
    }
}
