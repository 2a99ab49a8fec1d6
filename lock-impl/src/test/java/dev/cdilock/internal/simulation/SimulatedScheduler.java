package dev.cdilock.internal.simulation;

import static dev.cdilock.internal.simulation.World.MICROS;
import static dev.cdilock.internal.simulation.World.MILLIS;

import dev.cdilock.internal.time.Scheduler;
import java.util.function.BooleanSupplier;

/** One JVM's clock and threads. The clock runs up to 0.9% fast or slow, and nothing runs while the JVM is paused. */
final class SimulatedScheduler implements Scheduler {
    private final World world;
    private final long perMille;
    private long pausedUntil;
    private long pausedInAll;
    private long callbacksBusyUntil;
    private long errorsUntil;
    private int timers;

    SimulatedScheduler(World world) {
        this.world = world;
        perMille = world.between(991, 1_009);
    }

    @Override
    public long now() {
        return world.now() * perMille / 1_000;
    }

    /** Runs the work on one of this JVM's threads, once its own clock has reached the instant. */
    void runAt(long instant, Runnable work) {
        runAfter(Math.max(0, (instant * 1_000 + perMille - 1) / perMille - world.now()), work);
    }

    void runAfter(long delay, Runnable work) {
        world.after(delay, () -> {
            if (world.now() < pausedUntil) {
                // Threads resume in any order.
                runAfter(pausedUntil - world.now() + world.between(0, 100 * MICROS), work);
            } else {
                work.run();
            }
        });
    }

    @Override
    public Timer at(long instant, Runnable task) {
        PendingTask pending = new PendingTask(task);
        timers++;
        runAt(instant, pending::run);
        return pending;
    }

    @Override
    public void every(long period, Runnable task) {
        runAfter(period, () -> {
            every(period, task);
            survives(task);
        });
    }

    @Override
    public void callBack(Runnable task) {
        runAfter(Math.max(0, callbacksBusyUntil - world.now()) + threadWakeUp(), () -> survives(task));
    }

    @Override
    public void callBackUrgently(Runnable task) {
        runAfter(threadWakeUp(), () -> survives(task));
    }

    long threadWakeUp() {
        return world.duration(MICROS, MILLIS);
    }

    @Override
    public int pendingTimers() {
        return timers;
    }

    /** No step can block, so every such wait runs out at once. */
    @Override
    public void await(BooleanSupplier condition, long instant, long longestSleep) {}

    void pause(long nanos) {
        long until = Math.max(pausedUntil, world.now() + nanos);
        pausedInAll += until - Math.max(pausedUntil, world.now());
        pausedUntil = until;
    }

    long pausedSoFar() {
        return pausedInAll - Math.max(0, pausedUntil - world.now());
    }

    void injectErrorsFor(long nanos) {
        errorsUntil = world.now() + nanos;
    }

    /** Runs work that enters the engine, and returns false if an injected error ended it. */
    boolean survives(Runnable work) {
        if (world.now() >= errorsUntil || Tripwire.isArmed() || !world.chance(25)) {
            work.run();
            return true;
        }
        Tripwire.arm((int) world.duration(1, 300), world.chance(50));
        try {
            work.run();
            return true;
        } catch (Tripwire.Tripped expected) {
            return false;
        } finally {
            String where = Tripwire.disarm();
            if (where != null) {
                world.trace(() -> "an error at the call of " + where);
            }
        }
    }

    /** Puts this much of users' work in the queue of callbacks. */
    void loadCallbacks(long nanos) {
        callbacksBusyUntil = Math.max(callbacksBusyUntil, world.now() + nanos);
    }

    private final class PendingTask implements Timer {
        private Runnable task;

        PendingTask(Runnable task) {
            this.task = task;
        }

        /** As on a real timer thread, a task that has been picked runs even if it is cancelled meanwhile. */
        void run() {
            Runnable picked = task;
            cancel();
            if (picked != null) {
                runAfter(world.between(0, 50 * MICROS), () -> {
                    if (!survives(picked)) {
                        at(now() + 50 * MILLIS, picked);
                    }
                });
            }
        }

        @Override
        public void cancel() {
            timers -= task == null ? 0 : 1;
            task = null;
        }
    }
}
