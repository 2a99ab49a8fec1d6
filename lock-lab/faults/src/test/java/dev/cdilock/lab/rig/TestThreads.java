package dev.cdilock.lab.rig;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/**
 * The threads of one test. A thread joins the group of the one that made it, so the library's threads, and what they log,
 * can be told apart while other tests run.
 */
final class TestThreads extends ThreadGroup {
    private static final Logger LIBRARY = Logger.getLogger("dev.cdilock");

    static {
        LIBRARY.setUseParentHandlers(false);
        LIBRARY.addHandler(new Router());
    }

    private final List<LogRecord> log = new CopyOnWriteArrayList<>();
    private final List<Throwable> uncaught = new CopyOnWriteArrayList<>();

    TestThreads(String name) {
        super(name);
    }

    List<String> libraryThreads() {
        Thread[] threads = new Thread[activeCount() * 2 + 100];
        return Arrays.stream(threads, 0, enumerate(threads))
                .map(Thread::getName)
                .filter(name -> name.startsWith("cdilock-"))
                .toList();
    }

    List<String> logged(Level least) {
        return log.stream()
                .filter(entry -> entry.getLevel().intValue() >= least.intValue())
                .map(new SimpleFormatter()::format)
                .toList();
    }

    List<Throwable> uncaught() {
        return uncaught;
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        uncaught.add(thrown);
    }

    private static final class Router extends Handler {
        @Override
        public void publish(LogRecord entry) {
            if (Thread.currentThread().getThreadGroup() instanceof TestThreads test) {
                test.log.add(entry);
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
