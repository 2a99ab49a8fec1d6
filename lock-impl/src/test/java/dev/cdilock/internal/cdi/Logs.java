package dev.cdilock.internal.cdi;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Collects the warnings of the CDI layer while it is open. */
final class Logs extends Handler implements AutoCloseable {
    private final Logger logger = Logger.getLogger(LockExtension.class.getPackageName());
    private final List<String> warnings = new CopyOnWriteArrayList<>();

    Logs() {
        logger.addHandler(this);
    }

    List<String> warnings() {
        return warnings;
    }

    @Override
    public void publish(LogRecord entry) {
        if (entry.getLevel().equals(Level.WARNING)) {
            warnings.add(entry.getMessage());
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        logger.removeHandler(this);
    }
}
