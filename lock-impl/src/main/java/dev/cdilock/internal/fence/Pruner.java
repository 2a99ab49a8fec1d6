package dev.cdilock.internal.fence;

import dev.cdilock.internal.store.Tokens;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Starts a {@link Pruning} now and then, on a thread that lasts as long as that does. An idle node starts none. */
final class Pruner {
    private static final System.Logger LOG = System.getLogger(Pruner.class.getName());
    private static final long PERIOD = TimeUnit.HOURS.toNanos(6);
    private static final long KEPT = Tokens.of(TimeUnit.DAYS.toMicros(7), 0);

    private final FenceDatabase database;
    private final Duration grace;
    private volatile long dueAt = System.nanoTime();
    private volatile boolean stopped;
    private volatile @Nullable Thread thread;

    Pruner(FenceDatabase database, Duration grace) {
        this.database = database;
        this.grace = grace;
    }

    /** @param written a value that a valid lease has just written, or 0 */
    void startIfDue(long written) {
        if (written > KEPT && System.nanoTime() - dueAt >= 0) {
            // Either clock may be ahead, and a floor that is too high would refuse valid holders.
            start(Math.min(written, Tokens.at(Instant.now())) - KEPT);
        }
    }

    private synchronized void start(long floor) {
        Thread last = thread;
        if (stopped || System.nanoTime() - dueAt < 0 || (last != null && last.isAlive())) {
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
                    ? Failures.lasting(sql).map(Throwable::getMessage).orElse("SQL state " + sql.getSQLState() + ".")
                    : "The data source threw " + e.getClass().getName() + ".";
            LOG.log(
                    stopped ? Level.DEBUG : Level.WARNING,
                    "cdi-lock will try again later to prune cdilock_fence. " + why);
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
