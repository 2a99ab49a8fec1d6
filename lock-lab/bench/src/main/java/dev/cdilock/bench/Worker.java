package dev.cdilock.bench;

import dev.cdilock.bench.Client.Mutex;
import java.util.concurrent.Callable;

/** One thread that takes and releases a lock as fast as it can, and checks that there is room for it inside. */
final class Worker implements Callable<Worker.Tally> {
    private final Mutex mutex;
    private final Occupancy occupancy;
    private final Runnable work;
    private final Window window;
    private long askedAt;
    private long allCycles;
    private long measuredCycles;
    private long worstWaitNanos;
    private long overlaps;

    /** @param occupancy shared by all workers on this name */
    Worker(Mutex mutex, Occupancy occupancy, Runnable work, Window window) {
        this.mutex = mutex;
        this.occupancy = occupancy;
        this.work = work;
        this.window = window;
    }

    @Override
    public Tally call() throws InterruptedException {
        Runnable body = this::inside;
        try {
            while (window.awaitNextCycle()) {
                askedAt = System.nanoTime();
                mutex.around(body);
            }
        } finally {
            window.leave();
        }
        return new Tally(allCycles, measuredCycles, worstWaitNanos, overlaps);
    }

    private void inside() {
        if (!occupancy.enter()) {
            overlaps++;
        }
        allCycles++;
        if (window.isOpen()) {
            measuredCycles++;
        }
        // A wait that outlasts the window counts too, or a thread that starved would show none.
        if (window.isOpen() || window.wasOpenSince(askedAt)) {
            long now = System.nanoTime();
            worstWaitNanos = Math.max(worstWaitNanos, Math.min(now - askedAt, now - window.openedAt()));
        }
        work.run();
        occupancy.leave();
    }

    record Tally(long allCycles, long measuredCycles, long worstWaitNanos, long overlaps) {}
}
