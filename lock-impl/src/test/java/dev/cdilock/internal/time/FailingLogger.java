package dev.cdilock.internal.time;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Makes a class's logger throw, as on a full heap, whenever it is given one failure, and counts how often. */
final class FailingLogger extends Handler implements AutoCloseable {
    final AtomicInteger records = new AtomicInteger();
    private final Logger logger;
    private final Throwable failure;

    FailingLogger(Class<?> source, Throwable failure) {
        this.failure = failure;
        logger = Logger.getLogger(source.getName());
        logger.addHandler(this);
    }

    @Override
    public void publish(LogRecord entry) {
        if (failure.equals(entry.getThrown())) {
            records.incrementAndGet();
            throw new OutOfMemoryError("in the logger");
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        logger.removeHandler(this);
    }
}
