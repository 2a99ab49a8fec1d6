package dev.cdilock.internal.time;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import org.jspecify.annotations.Nullable;

/**
 * A queue of users' callbacks and the threads that run it, 64 at most. Ordinary callbacks share one thread, and get
 * spares only while they block. An urgent one that finds no free thread gets a new one at once. Spare and urgent threads
 * end after a second without work.
 *
 * <p>A {@code ThreadPoolExecutor} can be left locked, or miscount its threads, if its caller's stack overflows. Here
 * the callback is linked in last, with no call or allocation, so it is either queued and looked after or not queued.
 */
final class Callbacks {
    private static final long STALL = MILLISECONDS.toNanos(50);
    private static final long KEEP_IDLE = SECONDS.toNanos(1);
    private static final int MAX_THREADS = 64;

    private final ErrorLog errors = ErrorLog.warning(Callbacks.class.getName(), "A lock callback threw");
    private final Runnable check = this::check;
    private final Threads threads;
    private final Scheduler scheduler;

    /** Up to this many threads start as soon as a callback finds none free. */
    private final int eagerThreads;

    /** This many stay when idle. */
    private final int lastingThreads;

    private @Nullable Queued first;
    private @Nullable Queued last;
    private int queued;
    private int workers;
    private int busy;
    private int finishedSinceCheck;
    private boolean watching;
    private boolean closed;

    private Callbacks(Threads threads, Scheduler scheduler, int eagerThreads, int lastingThreads) {
        this.threads = threads;
        this.scheduler = scheduler;
        this.eagerThreads = eagerThreads;
        this.lastingThreads = lastingThreads;
    }

    static Callbacks ordinary(Threads threads, Scheduler scheduler) {
        return new Callbacks(threads, scheduler, 1, 1);
    }

    static Callbacks urgent(Threads threads, Scheduler scheduler) {
        return new Callbacks(threads, scheduler, MAX_THREADS, 0);
    }

    /** After shutdown the callback runs on the calling thread. */
    void execute(Runnable callback) {
        if (!queue(new Queued(callback, scheduler.now()))) {
            run(callback);
        }
    }

    private synchronized boolean queue(Queued callback) {
        if (closed) {
            return false;
        }
        if (!watching) {
            scheduler.at(callback.since + STALL, check);
            watching = true;
        }
        if (queued < workers - busy) {
            notify();
        } else if (workers < eagerThreads) {
            tryToAddWorker();
        }
        if (last == null) {
            first = callback;
        } else {
            last.next = callback;
        }
        last = callback;
        queued++;
        return true;
    }

    @SuppressWarnings("EmptyCatch") // check() tries again, and reports it
    private void tryToAddWorker() {
        try {
            addWorker();
        } catch (VirtualMachineError noThreadNow) {
        }
    }

    private void addWorker() {
        threads.start("callbacks", new Worker());
        workers++;
    }

    /** Runs on the timer for as long as callbacks are queued. */
    private synchronized void check() {
        if (first == null) {
            watching = false;
        } else {
            long now = scheduler.now();
            // A long queue of quick callbacks needs no more threads.
            boolean stalled = now - first.since >= STALL && finishedSinceCheck < 10 * workers;
            int wanted = Math.max(eagerThreads, stalled ? 2 * workers : 0);
            while (workers < Math.min(wanted, Math.min(MAX_THREADS, busy + queued))) {
                addWorker();
            }
            scheduler.at(now + STALL, check);
        }
        finishedSinceCheck = 0;
    }

    /** Waits for the worker's next callback. Returns null if the worker is to end. */
    private synchronized @Nullable Runnable next(Worker worker) {
        if (worker.working) {
            worker.working = false;
            busy--;
            finishedSinceCheck++;
        }
        // An interrupt that one callback left must not hit the next.
        Thread.interrupted();
        long idleUntil = scheduler.now() + KEEP_IDLE;
        while (first == null) {
            long left = workers <= lastingThreads ? Long.MAX_VALUE : idleUntil - scheduler.now();
            if (closed || left <= 0) {
                workers--;
                return null;
            }
            awaitWork(left);
        }
        Queued taken = first;
        first = taken.next;
        if (first == null) {
            last = null;
        }
        queued--;
        busy++;
        worker.working = true;
        return taken.callback;
    }

    @SuppressWarnings("EmptyCatch") // only close() ends a worker
    private void awaitWork(long nanos) {
        try {
            NANOSECONDS.timedWait(this, nanos);
        } catch (InterruptedException ignored) {
        }
    }

    private void run(Runnable callback) {
        try {
            callback.run();
        } catch (Throwable failure) {
            errors.report(failure);
        }
    }

    /** The callbacks that are queued still run. */
    synchronized void close() {
        closed = true;
        notifyAll();
        // Nothing looks for a callback that blocks from now on.
        for (int missing = Math.min(MAX_THREADS, busy + queued) - workers; missing > 0; missing--) {
            tryToAddWorker();
        }
    }

    private final class Worker implements Runnable {
        boolean working;

        @Override
        public void run() {
            boolean needed = true;
            while (needed) {
                needed = runNext();
            }
        }

        private boolean runNext() {
            Runnable callback = next(this);
            if (callback != null) {
                Callbacks.this.run(callback);
            }
            return callback != null;
        }
    }

    private static final class Queued {
        final Runnable callback;
        final long since;

        @Nullable
        Queued next;

        Queued(Runnable callback, long since) {
            this.callback = callback;
            this.since = since;
        }
    }
}
