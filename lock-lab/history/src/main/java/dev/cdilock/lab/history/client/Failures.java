package dev.cdilock.lab.history.client;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockLostException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.history.journal.Journal;
import dev.cdilock.lab.history.journal.Tally;
import java.util.concurrent.CancellationException;

/** The documented ways in which a call may fail. */
final class Failures {
    private Failures() {}

    /** Counts a documented failure and returns its kind. Throws any other. */
    static Tally count(RuntimeException failure, Journal journal) {
        Tally kind = kindOf(failure);
        journal.count(kind);
        if (kind == Tally.LOST && String.valueOf(failure.getMessage()).contains("the fence in the database")) {
            journal.count(Tally.STOPPED_BY_DATABASE);
        }
        return kind;
    }

    private static Tally kindOf(RuntimeException failure) {
        if (failure instanceof LockBusyException) {
            return Tally.BUSY;
        }
        if (failure instanceof LockUnavailableException) {
            return Tally.UNAVAILABLE;
        }
        if (failure instanceof LockLostException) {
            return Tally.LOST;
        }
        if (failure instanceof CancellationException) {
            return Tally.CANCELLED;
        }
        throw failure;
    }
}
