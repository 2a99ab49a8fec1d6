package dev.cdilock.internal.engine;

import dev.cdilock.internal.store.Names;
import java.util.concurrent.TimeUnit;

/** Shows in a thread dump which lock a thread waits for, by adding that to the thread's name until it is closed. */
public final class WaitingThread implements AutoCloseable {
    /** A shorter wait is not worth the system call that a new name costs. */
    static final long SHOWN_AFTER = TimeUnit.MILLISECONDS.toNanos(100);

    private final Thread thread = Thread.currentThread();
    private final String ownName = thread.getName();
    private final String waitingName;

    /** No code of the application may run on the thread until it is closed, or its log would have the lock's name. */
    public WaitingThread(String lock) {
        waitingName = ownName + " [waits for the lock " + Names.quoted(lock) + "]";
        thread.setName(waitingName);
    }

    @Override
    public void close() {
        // Another thread may have renamed it meanwhile.
        if (thread.getName().equals(waitingName)) {
            thread.setName(ownName);
        }
    }
}
