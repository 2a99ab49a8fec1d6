package dev.cdilock.launcher;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;

/** What has been started. A signal may come at any moment, so nothing starts once stopping has begun. */
final class Running {
    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private volatile boolean stopping;

    synchronized <T extends AutoCloseable> T start(String what, Callable<T> starter) {
        if (stopping) {
            throw new LaunchException("Stopped before " + what + " was started.");
        }
        try {
            T thing = starter.call();
            started.push(thing);
            return thing;
        } catch (Exception e) {
            throw new LaunchException("Could not start " + what + ":", e);
        }
    }

    /** Stops everything, last started first. */
    synchronized void stop() {
        stopping = true;
        while (!started.isEmpty()) {
            try {
                started.pop().close();
            } catch (Exception e) {
                System.err.println("run-sample: While stopping: " + e);
            }
        }
    }

    boolean isStopping() {
        return stopping;
    }
}
