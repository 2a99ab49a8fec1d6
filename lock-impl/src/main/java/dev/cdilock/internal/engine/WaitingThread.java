package dev.cdilock.internal.engine;

import dev.cdilock.internal.engine.lock.Wait;
import dev.cdilock.internal.store.Names;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A thread that waits for a lock. Until this is closed, a thread dump shows that lock in the thread's name. */
public final class WaitingThread implements AutoCloseable {
    /** A shorter wait is not worth the system call that a new name costs. */
    private static final long SHOWN_AFTER = TimeUnit.MILLISECONDS.toNanos(100);

    private final Thread thread = Thread.currentThread();
    private final String ownName = thread.getName();
    private final String waitingName;

    /** No code of the application may run on the thread until it is closed, or its log would have the lock's name. */
    public WaitingThread(String lock) {
        waitingName = ownName + " [waits for the lock " + Names.quoted(lock) + "]";
        thread.setName(waitingName);
    }

    /** Lets time pass for a call that began at {@code start}. It may return before {@code until} for no reason. */
    @SuppressWarnings("ThreadPriorityCheck") // nothing but speed depends on the yield
    static void pause(Wait wait, long start, long now, long until) {
        long shownFrom = start + SHOWN_AFTER;
        if (wait.waiter().expectsItsTurn(now)) {
            // A plain spin would keep the holder, or the server that it is calling, off this core.
            Thread.yield();
        } else if (now < shownFrom) {
            LockSupport.parkNanos(wait, Math.min(until, shownFrom) - now);
        } else {
            try (WaitingThread shown = new WaitingThread(wait.lock().name())) {
                LockSupport.parkNanos(wait, until - now);
            }
        }
    }

    @Override
    public void close() {
        // Another thread may have renamed it meanwhile.
        if (thread.getName().equals(waitingName)) {
            thread.setName(ownName);
        }
    }
}
