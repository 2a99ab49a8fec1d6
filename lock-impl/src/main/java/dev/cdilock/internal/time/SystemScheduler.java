package dev.cdilock.internal.time;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Comparator;
import java.util.NavigableSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Real time, with one thread for all timers.
 *
 * <p>It is no {@code ScheduledThreadPoolExecutor}, whose heap a caller can leave broken if its stack overflows, and
 * whose thread ends on a full heap. A skip list takes no lock, so it is whole wherever a thread stops.
 */
public final class SystemScheduler implements Scheduler, AutoCloseable {
    private static final long LONGEST_SLEEP = MILLISECONDS.toNanos(1_000);
    private static final long RETRY_AFTER = MILLISECONDS.toNanos(50);
    private static final long ONCE = 0;
    private static final long NEVER = Long.MAX_VALUE;

    private final ErrorLog errors = ErrorLog.throttled(SystemScheduler.class.getName(), "A cdi-lock timer failed");
    private final long origin = System.nanoTime();
    private final AtomicLong sequence = new AtomicLong();
    private final NavigableSet<Task> tasks =
            new ConcurrentSkipListSet<>(Comparator.comparingLong(Task::instant).thenComparingLong(Task::order));
    private final Task beforeAll = new Task(Long.MIN_VALUE, 0, ONCE, () -> {});
    private final Thread thread;
    private final Callbacks ordinary;
    private final Callbacks urgent;

    /** Only an earlier task wakes the thread. Nearly every timer is a renewal that is cancelled long before that. */
    private volatile long wakeAt;

    private volatile long closedAt = NEVER;

    private record Task(long instant, long order, long period, Runnable work) {}

    public SystemScheduler(Threads threads) {
        ordinary = Callbacks.ordinary(threads, this);
        urgent = Callbacks.urgent(threads, this);
        thread = threads.start("timer", this::run);
    }

    @Override
    public long now() {
        return System.nanoTime() - origin;
    }

    @Override
    public Timer at(long instant, Runnable work) {
        Task task = add(instant, ONCE, work);
        return () -> tasks.remove(task);
    }

    @Override
    public void every(long period, Runnable work) {
        add(now() + period, period, work);
    }

    private Task add(long instant, long period, Runnable work) {
        // A stream of tasks for "at once" must not starve those that are due.
        Task task = new Task(instant > 0 ? instant : now(), sequence.incrementAndGet(), period, work);
        if (closedAt == NEVER) {
            tasks.add(task);
            if (instant < wakeAt) {
                LockSupport.unpark(thread);
            }
        }
        return task;
    }

    @Override
    public void callBack(Runnable task) {
        ordinary.execute(task);
    }

    @Override
    public void callBackUrgently(Runnable task) {
        urgent.execute(task);
    }

    @Override
    public int pendingTimers() {
        return (int) tasks.stream()
                .filter(task -> task.period == ONCE && task.instant <= closedAt)
                .count();
    }

    private void run() {
        while (true) {
            // A task that the look below misses then wakes this thread.
            wakeAt = NEVER;
            long end = closedAt;
            Task first = tasks.ceiling(beforeAll);
            long now = now();
            if (first != null && first.instant <= Math.min(now, end)) {
                wakeAt = Long.MIN_VALUE;
                run(first);
            } else if (end != NEVER) {
                return;
            } else {
                wakeAt = Math.min(now + LONGEST_SLEEP, first == null ? NEVER : first.instant);
                // An interrupt would end every sleep at once.
                Thread.interrupted();
                LockSupport.parkNanos(this, wakeAt - now);
            }
        }
    }

    /** The task stays listed until its next run is, so that a full heap cannot drop it. */
    private void run(Task task) {
        long pause = task.period;
        try {
            task.work.run();
        } catch (Throwable failure) {
            errors.report(failure);
            pause = task.period == ONCE ? RETRY_AFTER : task.period;
        }
        if (pause != ONCE) {
            add(now() + pause, task.period, task.work);
        }
        tasks.remove(task);
    }

    /** Drops the timers that are not due. The rest still run, as do queued callbacks: they may tell a holder of its loss. */
    @Override
    public void close() {
        closedAt = Math.min(closedAt, now());
        LockSupport.unpark(thread);
        ordinary.close();
        urgent.close();
    }
}
