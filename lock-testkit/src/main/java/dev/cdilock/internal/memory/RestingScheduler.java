package dev.cdilock.internal.memory;

import dev.cdilock.internal.time.Scheduler;
import dev.cdilock.internal.time.SystemScheduler;
import dev.cdilock.internal.time.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Real time, with threads only while there is work. It starts a {@link SystemScheduler} for the first task, and closes it
 * once no timer is left. Periodic tasks rest with it: they look after leases and waiters, and those always have a timer.
 */
final class RestingScheduler implements Scheduler {
    /** Longer than the engine takes to clean up after an {@code Error}. */
    private static final long REST_AFTER = TimeUnit.MILLISECONDS.toNanos(250);

    private final long origin = System.nanoTime();
    private final Threads threads = new Threads();
    private final List<Periodic> periodic = new ArrayList<>();
    private @Nullable SystemScheduler running;
    private long usedAt;

    private record Periodic(long period, Runnable task) {}

    @Override
    public long now() {
        return System.nanoTime() - origin;
    }

    @Override
    public synchronized Timer at(long instant, Runnable task) {
        SystemScheduler scheduler = awake();
        // This clock is read first, so that the task cannot run early.
        long left = Math.max(instant, 0) - now();
        return scheduler.at(left <= 0 ? 0 : scheduler.now() + left, task);
    }

    @Override
    public synchronized void every(long period, Runnable task) {
        periodic.add(new Periodic(period, task));
        if (running != null) {
            running.every(period, task);
        }
    }

    @Override
    public synchronized void callBack(Runnable task) {
        awake().callBack(task);
    }

    @Override
    public synchronized void callBackUrgently(Runnable task) {
        awake().callBackUrgently(task);
    }

    @Override
    public synchronized int pendingTimers() {
        return running == null ? 0 : running.pendingTimers();
    }

    private SystemScheduler awake() {
        usedAt = now();
        if (running == null) {
            SystemScheduler started = new SystemScheduler(threads);
            periodic.forEach(each -> started.every(each.period(), each.task()));
            started.every(REST_AFTER, this::restIfIdle);
            running = started;
        }
        return running;
    }

    private synchronized void restIfIdle() {
        if (running != null && now() - usedAt >= REST_AFTER && running.pendingTimers() == 0) {
            running.close();
            running = null;
        }
    }
}
