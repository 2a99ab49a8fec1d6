package dev.cdilock.internal.time;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A node's time. Tests supply one that they advance by hand. */
public interface Scheduler {
    /** Returns nanoseconds on a monotonic clock that starts near zero, so instants compare with {@code <}. */
    long now();

    /** Runs a task, which must not block, once the clock has reached the instant. If it throws, it soon runs again. */
    Timer at(long instant, Runnable task);

    /** Runs a task, which must not block, at this period until shutdown. It is not counted as a pending timer. */
    void every(long period, Runnable task);

    /** Runs a task that may call user code, once, away from the timers and the connections. */
    void callBack(Runnable task);

    /** Like {@link #callBack}, for a loss or a deadline: the task does not queue behind other callbacks. */
    void callBackUrgently(Runnable task);

    /** Counts the timers that have neither run nor been cancelled. */
    int pendingTimers();

    /**
     * Blocks, through interrupts, until the condition holds or the clock reaches the instant. It looks at the condition
     * when the thread is unparked, and after each {@code longestSleep}.
     */
    default void await(BooleanSupplier condition, long instant, long longestSleep) {
        boolean interrupted = false;
        long left;
        while (!condition.getAsBoolean() && (left = instant - now()) > 0) {
            interrupted |= Thread.interrupted();
            LockSupport.parkNanos(condition, Math.min(left, longestSleep));
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** A scheduled task. */
    interface Timer {
        /** Drops the task unless it has begun to run, which the task must allow for. */
        void cancel();
    }
}
