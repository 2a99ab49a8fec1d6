package dev.cdilock.internal.time;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Makes a node's daemon threads, and waits for them at shutdown so that none keeps an application's classes. */
public final class Threads {
    private final Set<Thread> made = ConcurrentHashMap.newKeySet();
    private final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();

    /** Returns an unstarted thread that inherits nothing from the thread that happens to need it first. */
    public Thread create(String role, Runnable work) {
        made.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
        Thread thread = new Thread(null, work, "cdilock-" + role, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(loader);
        made.add(thread);
        return thread;
    }

    /** Waits at most this long for all the threads to end. */
    public void join(long nanos) {
        long deadline = System.nanoTime() + nanos;
        try {
            for (Thread thread : made) {
                if (!thread.equals(Thread.currentThread())) {
                    TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
