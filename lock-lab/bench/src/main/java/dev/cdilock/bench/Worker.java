package dev.cdilock.bench;

import dev.cdilock.bench.Client.Mutex;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;

/** One thread that takes and releases a lock as fast as it can, and checks that there is room for it inside. */
final class Worker implements Callable<Worker.Tally> {
    static final String COUNTER = "bench:counter";

    private final Mutex mutex;
    private final Occupancy occupancy;
    private final @Nullable Jedis work;
    private final Window window;
    private long askedAt;
    private long allCycles;
    private long measuredCycles;
    private long worstWaitNanos;
    private long overlaps;

    /**
     * @param occupancy shared by all workers on this name
     * @param work the connection for the GET and SET, which this worker closes; none for an empty body
     */
    Worker(Mutex mutex, Occupancy occupancy, @Nullable Jedis work, Window window) {
        this.mutex = mutex;
        this.occupancy = occupancy;
        this.work = work;
        this.window = window;
    }

    @Override
    public Tally call() {
        Runnable body = this::inside;
        try (work) {
            while (!window.closed()) {
                askedAt = System.nanoTime();
                mutex.around(body);
            }
        }
        return new Tally(allCycles, measuredCycles, worstWaitNanos, overlaps);
    }

    private void inside() {
        if (!occupancy.enter()) {
            overlaps++;
        }
        allCycles++;
        if (window.opened()) {
            // A wait that outlasts the window counts too, or a thread that starved would show none.
            long now = System.nanoTime();
            worstWaitNanos = Math.max(worstWaitNanos, Math.min(now - askedAt, now - window.openedAt()));
            if (!window.closed()) {
                measuredCycles++;
            }
        }
        if (work != null) {
            work.set(COUNTER, Long.toString(Long.parseLong(work.get(COUNTER)) + 1));
        }
        occupancy.leave();
    }

    record Tally(long allCycles, long measuredCycles, long worstWaitNanos, long overlaps) {}
}
