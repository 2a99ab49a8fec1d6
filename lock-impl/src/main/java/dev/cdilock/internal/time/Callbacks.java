package dev.cdilock.internal.time;

import java.lang.System.Logger.Level;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs users' callbacks on one thread. If callbacks block, spare threads are added for a while, so that one slow
 * callback does not keep another holder from hearing of its loss.
 */
final class Callbacks {
    private static final System.Logger LOG = System.getLogger(Callbacks.class.getName());
    private static final long STALL = TimeUnit.MILLISECONDS.toNanos(50);
    private static final int MAX_THREADS = 64;

    private final ThreadPoolExecutor pool;
    private final Scheduler scheduler;
    private final AtomicBoolean watching = new AtomicBoolean();
    private long completed;

    Callbacks(Threads threads, Scheduler scheduler) {
        this.scheduler = scheduler;
        pool = new ThreadPoolExecutor(
                MAX_THREADS,
                MAX_THREADS,
                1,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                work -> threads.create("callbacks", work),
                (afterShutdown, executor) -> afterShutdown.run());
        pool.setCorePoolSize(1);
    }

    void execute(Runnable callback) {
        pool.execute(new Queued(callback, scheduler.now()));
        watch();
    }

    private void watch() {
        if (watching.compareAndSet(false, true)) {
            scheduler.at(scheduler.now() + STALL, this::check);
        }
    }

    private void check() {
        watching.set(false);
        long progress = pool.getCompletedTaskCount() - completed;
        completed += progress;
        if (pool.getQueue().peek() instanceof Queued oldest) {
            // A long queue of quick callbacks needs no more threads.
            if (scheduler.now() - oldest.since() >= STALL && progress < 10L * pool.getPoolSize()) {
                // Raising the core size starts the threads, and lowering it lets them end once they are idle.
                pool.setCorePoolSize(Math.min(MAX_THREADS, 2 * pool.getPoolSize()));
                pool.setCorePoolSize(1);
            }
            watch();
        }
    }

    void close() {
        pool.shutdown();
    }

    private record Queued(Runnable callback, long since) implements Runnable {
        @Override
        public void run() {
            try {
                callback.run();
            } catch (RuntimeException e) {
                LOG.log(Level.WARNING, "A lock callback threw", e);
            }
        }
    }
}
