package dev.cdilock.internal.engine;

import dev.cdilock.internal.time.Scheduler;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/** Time that moves only when a test moves it. */
final class ManualScheduler implements Scheduler {
    private final List<Task> tasks = new ArrayList<>();
    private final Queue<Runnable> callbacks = new ArrayDeque<>();
    private final List<Runnable> periodic = new ArrayList<>();
    private long readingsUntilInterlude;
    private Runnable interlude;
    private volatile long now;

    private record Task(long instant, Runnable work) {}

    @Override
    public long now() {
        if (--readingsUntilInterlude == 0) {
            interlude.run();
        }
        return now;
    }

    /** Runs the task inside that reading of the clock from now, as another thread might. */
    void atReading(int number, Runnable task) {
        readingsUntilInterlude = number;
        interlude = task;
    }

    long millis() {
        return TimeUnit.NANOSECONDS.toMillis(now);
    }

    @Override
    public Timer at(long instant, Runnable work) {
        Task task = new Task(instant, work);
        tasks.add(task);
        return () -> tasks.remove(task);
    }

    @Override
    public void callBack(Runnable task) {
        callbacks.add(task);
    }

    @Override
    public void callBackUrgently(Runnable task) {
        callbacks.add(task);
    }

    @Override
    public void every(long period, Runnable task) {
        periodic.add(task);
    }

    /** Moves the clock by one period, and runs each periodic task once. */
    void tick(long millis) {
        advance(millis);
        periodic.forEach(Runnable::run);
        advance(0);
    }

    @Override
    public int pendingTimers() {
        return tasks.size();
    }

    /** Moves the clock and runs nothing, as a paused JVM does. */
    void pause(long millis) {
        long later = now + TimeUnit.MILLISECONDS.toNanos(millis);
        now = later;
    }

    /** Moves the clock, running each timer at its instant and each callback at once. */
    void advance(long millis) {
        long end = now + TimeUnit.MILLISECONDS.toNanos(millis);
        while (true) {
            while (!callbacks.isEmpty()) {
                callbacks.remove().run();
            }
            Optional<Task> due =
                    tasks.stream().filter(task -> task.instant <= end).min(Comparator.comparingLong(Task::instant));
            if (due.isEmpty()) {
                now = end;
                return;
            }
            tasks.remove(due.get());
            long later = Math.max(now, due.get().instant);
            now = later;
            due.get().work.run();
        }
    }
}
