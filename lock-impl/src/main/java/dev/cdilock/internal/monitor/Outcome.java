package dev.cdilock.internal.monitor;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockInterruptedException;
import dev.cdilock.LockLostException;
import dev.cdilock.LockUnavailableException;
import java.util.Locale;
import java.util.concurrent.CancellationException;

/** What became of a request, in the words that metrics and spans share. */
public enum Outcome {
    GRANTED,
    BUSY,
    UNAVAILABLE,
    LOST,
    INTERRUPTED,
    CANCELLED,
    ERROR,
    /** Only of a skip: the work had been done. */
    DONE;

    private final String label = name().toLowerCase(Locale.ROOT);

    public static Outcome ofRefusal(RuntimeException reason) {
        if (reason instanceof LockBusyException) {
            return BUSY;
        }
        if (reason instanceof LockUnavailableException) {
            return UNAVAILABLE;
        }
        if (reason instanceof LockLostException) {
            return LOST;
        }
        if (reason instanceof LockInterruptedException) {
            return INTERRUPTED;
        }
        return reason instanceof CancellationException ? CANCELLED : ERROR;
    }

    public String label() {
        return label;
    }
}
