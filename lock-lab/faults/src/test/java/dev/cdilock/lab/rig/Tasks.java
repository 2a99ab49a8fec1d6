package dev.cdilock.lab.rig;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Runs test code on threads of its own. */
public final class Tasks {
    private Tasks() {}

    public static <T> Future<T> start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "task");
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    /** Starts that many threads, and gives each its number. */
    public static List<Future<Integer>> start(int threads, IntConsumer work) {
        return IntStream.range(0, threads)
                .mapToObj(number -> start(() -> {
                    work.accept(number);
                    return number;
                }))
                .toList();
    }

    /** Runs that many threads to their end, and throws what one of them threw. */
    public static void together(int threads, IntConsumer work) {
        start(threads, work).forEach(Waits::result);
    }
}
