package dev.cdilock.internal.fence;

import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Starts a {@link Pruning} now and then, on a thread that lasts as long as that does. An idle node starts none. */
final class Pruner {
    private static final System.Logger LOG = System.getLogger(Pruner.class.getName());
    private static final long PERIOD = TimeUnit.HOURS.toNanos(6);

    private final FenceDatabase database;
    private final Duration grace;
    private volatile long dueAt = System.nanoTime();
    private volatile boolean stopped;
    private volatile @Nullable Thread thread;

    Pruner(FenceDatabase database, Duration grace) {
        this.database = database;
        this.grace = grace;
    }

    boolean isDue() {
        return System.nanoTime() - dueAt >= 0;
    }

    /** Does nothing unless it {@link #isDue}. */
    synchronized void start(long floor) {
        Thread last = thread;
        if (stopped || !isDue() || (last != null && last.isAlive())) {
            return;
        }
        dueAt = System.nanoTime() + PERIOD;
        Thread next = new Thread(null, () -> prune(floor), "cdilock-pruner", 0, false);
        next.setDaemon(true);
        thread = next;
        next.start();
    }

    private void prune(long floor) {
        try {
            new Pruning(database, floor, () -> stopped).run();
        } catch (SQLException | RuntimeException e) {
            String why = e instanceof SQLException sql
                    ? Failures.lasting(database.table, sql)
                            .map(Throwable::getMessage)
                            .orElse("SQL state " + sql.getSQLState() + ".")
                    : "The data source threw " + e.getClass().getName() + ".";
            LOG.log(
                    stopped ? Level.DEBUG : Level.WARNING,
                    "cdi-lock will try again later to prune " + database.table + ". " + why);
        }
    }

    /** It does not interrupt, which would close the files of an embedded database. */
    void stop() {
        Thread running;
        synchronized (this) {
            stopped = true;
            running = thread;
        }
        try {
            if (running != null) {
                running.join(Math.max(1, grace.toMillis()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
