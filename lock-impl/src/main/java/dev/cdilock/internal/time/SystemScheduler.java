package dev.cdilock.internal.time;

import java.lang.System.Logger.Level;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Real time, with one thread for all timers.
 *
 * <p>Nearly every timer is a renewal that is cancelled microseconds after it was set. A
 * {@code ScheduledThreadPoolExecutor} wakes its thread whenever the earliest task changes, which is a wake-up for each
 * lock. This thread is woken only for a task due before the time that it already means to wake.
 */
public final class SystemScheduler implements Scheduler, AutoCloseable {
    private static final System.Logger LOG = System.getLogger(SystemScheduler.class.getName());
    private static final long LONGEST_SLEEP = 1_000_000_000L;

    private final long origin = System.nanoTime();
    private final TreeSet<Task> tasks = new TreeSet<>();
    private final Thread thread;
    private final Callbacks callbacks;
    private long sequence;
    private long wakeAt;
    private int repeating;
    private boolean closed;

    public SystemScheduler(Threads threads) {
        callbacks = new Callbacks(threads, this);
        thread = threads.create("timer", this::run);
        thread.start();
    }

    @Override
    public long now() {
        return System.nanoTime() - origin;
    }

    @Override
    public synchronized Timer at(long instant, Runnable work) {
        Task task = new Task(instant, sequence++, work);
        if (!closed) {
            tasks.add(task);
        }
        if (instant < wakeAt) {
            wakeAt = instant;
            LockSupport.unpark(thread);
        }
        return task;
    }

    @Override
    public synchronized void every(long period, Runnable work) {
        repeating++;
        repeat(period, work);
    }

    private void repeat(long period, Runnable work) {
        at(now() + period, () -> {
            repeat(period, work);
            work.run();
        });
    }

    @Override
    public void callBack(Runnable task) {
        callbacks.execute(task);
    }

    @Override
    public void callBackUrgently(Runnable task) {
        callbacks.execute(task);
    }

    @Override
    public synchronized int pendingTimers() {
        return Math.max(0, tasks.size() - repeating);
    }

    private void run() {
        while (hasWork()) {
            Task due = takeDue();
            if (due == null) {
                LockSupport.parkNanos(this, sleepTime());
                continue;
            }
            try {
                due.work.run();
            } catch (RuntimeException | Error e) {
                LOG.log(Level.ERROR, "A cdi-lock timer failed", e);
            }
        }
    }

    private synchronized boolean hasWork() {
        return !closed || !tasks.isEmpty();
    }

    private synchronized @Nullable Task takeDue() {
        return tasks.isEmpty() || tasks.first().instant > now() ? null : tasks.pollFirst();
    }

    private synchronized long sleepTime() {
        long now = now();
        wakeAt = Math.min(now + LONGEST_SLEEP, tasks.isEmpty() ? Long.MAX_VALUE : tasks.first().instant);
        return wakeAt - now;
    }

    /** Drops the timers that are not due. The rest still run, as do queued callbacks: they may tell a holder of its loss. */
    @Override
    public synchronized void close() {
        closed = true;
        long now = now();
        tasks.removeIf(task -> task.instant > now);
        LockSupport.unpark(thread);
        callbacks.close();
    }

    private final class Task implements Timer, Comparable<Task> {
        final long instant;
        final long order;
        final Runnable work;

        Task(long instant, long order, Runnable work) {
            this.instant = instant;
            this.order = order;
            this.work = work;
        }

        @Override
        public void cancel() {
            synchronized (SystemScheduler.this) {
                tasks.remove(this);
            }
        }

        @Override
        public int compareTo(Task other) {
            return instant != other.instant ? Long.compare(instant, other.instant) : Long.compare(order, other.order);
        }
    }
}
