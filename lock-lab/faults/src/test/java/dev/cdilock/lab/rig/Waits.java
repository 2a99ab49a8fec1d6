package dev.cdilock.lab.rig;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waiting and timing that hold on a busy machine. */
public final class Waits {
    /** How long to wait for what must happen. Only a failing test waits this long. */
    public static final Duration PATIENCE = Duration.ofSeconds(30);

    /** A lease that a test can outlast, and that a slow machine still renews in time. */
    public static final Duration SHORT_LEASE = Duration.ofMillis(1500);

    /** A lease that outlasts {@link #PATIENCE}, so that its expiry cannot stand in for a release. */
    public static final Duration LONG_LEASE = Duration.ofMinutes(2);

    /** After this, a grant no longer takes in readers or passes on permits without asking Redis who waits. */
    public static final Duration PAST_LOCAL_SHARING = Duration.ofMillis(60);

    private static final Duration STALL = Duration.ofSeconds(2);

    private Waits() {}

    public static ConditionFactory await(String what) {
        return Awaitility.await(what)
                .atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .pollInSameThread()
                .dontCatchUncaughtExceptions();
    }

    /** Repeats the check for the whole period, and fails the first time that it does. */
    public static void throughout(Duration period, Runnable check) {
        long start = System.nanoTime();
        do {
            check.run();
            pause(Duration.ofMillis(50));
        } while (since(start).compareTo(period) < 0);
        check.run();
    }

    /** Lets time pass where time is the subject: the length of a fault, or of a body. */
    public static void pause(Duration period) {
        try {
            TimeUnit.NANOSECONDS.sleep(period.toNanos());
        } catch (InterruptedException e) {
            throw new AssertionError("Interrupted", e);
        }
    }

    /** Returns the result, or throws what the task threw. */
    public static <T> T result(Future<T> task) {
        try {
            return task.get(PATIENCE.multipliedBy(2).toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException thrown) {
                throw thrown;
            }
            throw new AssertionError(e.getCause());
        } catch (InterruptedException | TimeoutException e) {
            throw new AssertionError("The task did not end", e);
        }
    }

    public static Duration since(long nanoTime) {
        return Duration.ofNanos(System.nanoTime() - nanoTime);
    }

    /**
     * Checks a promised time against several samples. The median must keep the promise itself. A stalled machine may
     * make the others late, but by no more than two seconds.
     */
    public static void assertWithin(Duration promise, List<Duration> samples) {
        List<Duration> sorted = samples.stream().sorted().toList();
        assertThat(sorted).hasSizeGreaterThanOrEqualTo(3);
        assertThat(sorted.get(sorted.size() / 2)).as("median of %s", sorted).isLessThanOrEqualTo(promise);
        assertThat(sorted.get(sorted.size() - 1)).as("worst of %s", sorted).isLessThanOrEqualTo(promise.plus(STALL));
    }
}
