package dev.cdilock.internal.time;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.TransferQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A queue of users' callbacks and the threads that run it, 64 at most. Ordinary callbacks share one thread, and get
 * spares only while they block. An urgent one that finds no free thread gets a new one at once. Spare and urgent threads
 * end after a second without work.
 */
final class Callbacks {
    private static final long STALL = MILLISECONDS.toNanos(50);
    private static final int MAX_THREADS = 64;

    private final ErrorLog errors = ErrorLog.warning(Callbacks.class.getName(), "A lock callback threw");
    private final ErrorLog noThreads = ErrorLog.throttled(Callbacks.class.getName(), "cdi-lock cannot start a thread");
    private final TransferQueue<Runnable> queue = new LinkedTransferQueue<>();
    private final AtomicInteger finishedSinceWatch = new AtomicInteger();
    private final Threads threads;
    private final Scheduler scheduler;

    /** Up to this many threads start as soon as a callback finds none free. */
    private final int eagerThreads;

    /** This many stay when idle. */
    private final int lastingThreads;

    private int workers;
    private boolean watching;
    private volatile boolean closed;

    private record Queued(Runnable callback, long since) implements Runnable {
        @Override
        public void run() {
            callback.run();
        }
    }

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
        if (!queue.tryTransfer(callback) && !enqueue(callback)) {
            run(callback);
        }
    }

    private synchronized boolean enqueue(Runnable callback) {
        if (closed) {
            return false;
        }
        if (!watching) {
            scheduler.at(scheduler.now() + STALL, this::watch);
            finishedSinceWatch.set(0);
            watching = true;
        }
        queue.add(new Queued(callback, scheduler.now()));
        growTo(Math.min(workers + 1, eagerThreads));
        return true;
    }

    /** Runs on the timer for as long as callbacks are queued. A long queue of quick ones needs no more threads. */
    private synchronized void watch() {
        watching = !queue.isEmpty();
        if (watching) {
            boolean isSlow = finishedSinceWatch.getAndSet(0) <= 10 * workers;
            if (isSlow && queue.peek() instanceof Queued first && scheduler.now() - first.since() >= STALL) {
                growTo(workers + Math.min(Math.max(1, workers), queue.size()));
            }
            scheduler.at(scheduler.now() + STALL, this::watch);
        }
    }

    private void growTo(int wanted) {
        try {
            while (workers < Math.min(wanted, MAX_THREADS)) {
                threads.start("callbacks", this::work);
                workers++;
            }
        } catch (OutOfMemoryError noThreadNow) {
            // The callback stays queued, and the watch tries again.
            noThreads.report(noThreadNow);
        }
    }

    @SuppressWarnings("EmptyCatch") // an interrupt that one callback left must not hit the next
    private void work() {
        while (true) {
            try {
                Runnable callback = queue.poll(closed ? 0 : 1, SECONDS);
                if (callback != null) {
                    run(callback);
                    Thread.interrupted();
                    finishedSinceWatch.incrementAndGet();
                } else if (retire()) {
                    return;
                }
            } catch (InterruptedException ignored) {
            }
        }
    }

    private synchronized boolean retire() {
        boolean isSpare = queue.isEmpty() && (closed || workers > lastingThreads);
        workers -= isSpare ? 1 : 0;
        return isSpare;
    }

    private void run(Runnable callback) {
        try {
            callback.run();
        } catch (Throwable failure) {
            errors.report(failure);
        }
    }

    /** The callbacks that are queued still run, each on a thread of its own, as nothing watches them from now on. */
    synchronized void close() {
        closed = true;
        growTo(workers + queue.size());
        for (int woken = 0; woken < workers; woken++) {
            queue.add(() -> {});
        }
    }
}
