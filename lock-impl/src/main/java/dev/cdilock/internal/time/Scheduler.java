package dev.cdilock.internal.time;

/** A node's time. Tests supply one that they advance by hand. */
public interface Scheduler {
    /** Returns nanoseconds on a monotonic clock that starts near zero, so instants compare with {@code <}. */
    long now();

    /** Runs a task, which must not block, once the clock has reached the instant. */
    Timer at(long instant, Runnable task);

    /** Runs a task that may call user code, away from the timers and the connections. */
    void callBack(Runnable task);

    /** Counts the timers that have neither run nor been cancelled. */
    int pendingTimers();

    /** A scheduled task. */
    interface Timer {
        /** Drops the task unless it has begun to run, which the task must allow for. */
        void cancel();
    }
}
