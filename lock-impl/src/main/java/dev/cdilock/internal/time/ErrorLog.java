package dev.cdilock.internal.time;

import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Logs one kind of failure from a catch block, where the logger must not fail in its turn. */
public final class ErrorLog {
    private static final long QUIET = TimeUnit.SECONDS.toNanos(10);
    private static final int ROOM_TO_LOG = 256 * 1_024;

    private final System.Logger logger;
    private final Level level;
    private final String text;
    private final long quiet;
    private volatile long loggedAt;

    @SuppressWarnings("UnusedVariable") // written so that the compiler keeps the allocation
    private volatile byte @Nullable [] room;

    private ErrorLog(String loggerName, Level level, String text, long quiet) {
        this.logger = System.getLogger(loggerName);
        this.level = level;
        this.text = text;
        this.quiet = quiet;
        loggedAt = System.nanoTime() - quiet;
    }

    /** For work that is tried again until it succeeds: logs at most one error in ten seconds. */
    public static ErrorLog throttled(String loggerName, String text) {
        return new ErrorLog(loggerName, Level.ERROR, text, QUIET);
    }

    /** For work that runs once: logs a warning each time. */
    static ErrorLog warning(String loggerName, String text) {
        return new ErrorLog(loggerName, Level.WARNING, text, 0);
    }

    /** Never throws. While the heap is full it logs nothing. */
    @SuppressWarnings("EmptyCatch") // there is nowhere left to report it
    public void report(Throwable failure) {
        try {
            long now = System.nanoTime();
            if (quiet == 0 || now - loggedAt >= quiet) {
                if (failure instanceof OutOfMemoryError) {
                    // A class of the logger that fails to initialise now would break the application's logging for
                    // good.
                    room = new byte[ROOM_TO_LOG];
                    room = null;
                }
                loggedAt = now;
                logger.log(level, text, failure);
            }
        } catch (Throwable unloggable) {
        }
    }
}
