package dev.cdilock.internal.time;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SystemSchedulerTest {
    private final Threads threads = new Threads();
    private final SystemScheduler scheduler = new SystemScheduler(threads);

    @AfterEach
    void stop() {
        scheduler.close();
        threads.join(MINUTES.toNanos(1));
    }

    /** The interrupt for a lease that is lost at shutdown is such a task. */
    @Test
    void aTaskThatIsDueAtShutdownStillRunsAndALaterOneDoesNot() {
        CompletableFuture<Void> closed = new CompletableFuture<>();
        List<String> ran = new CopyOnWriteArrayList<>();
        scheduler.at(0, closed::join);
        scheduler.at(0, () -> ran.add("due"));
        scheduler.at(scheduler.now() + MINUTES.toNanos(10), () -> ran.add("later"));

        scheduler.close();
        closed.complete(null);
        threads.join(MINUTES.toNanos(1));

        assertThat(ran).containsExactly("due");
        assertThat(scheduler.pendingTimers()).isZero();
    }

    @Test
    void aTaskThatThrowsRunsAgainAfterAPauseAndIsLoggedOnceEvenIfTheLoggerThrows() {
        Error error = new OutOfMemoryError();
        List<Long> runs = new CopyOnWriteArrayList<>();
        try (FailingLogger log = new FailingLogger(SystemScheduler.class, error)) {
            long start = scheduler.now();
            scheduler.at(0, () -> {
                runs.add(scheduler.now());
                if (runs.size() < 5) {
                    throw error;
                }
            });

            await().until(() -> runs.size() == 5);
            assertThat(runs.get(4) - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(4 * 50));
            CompletableFuture<Integer> runsByThen = new CompletableFuture<>();
            scheduler.at(scheduler.now() + MILLISECONDS.toNanos(200), () -> runsByThen.complete(runs.size()));
            assertThat(runsByThen).succeedsWithin(1, MINUTES).isEqualTo(5);
            assertThat(log.records).hasValue(1);
        }
    }

    @Test
    void aTaskThatCancelsItsOwnTimerAndThenThrowsStillRunsAgain() {
        CompletableFuture<Scheduler.Timer> timer = new CompletableFuture<>();
        AtomicInteger runs = new AtomicInteger();

        timer.complete(scheduler.at(0, () -> {
            timer.join().cancel();
            if (runs.incrementAndGet() == 1) {
                throw new IllegalStateException("before it could set the next timer");
            }
        }));

        await().untilAsserted(() -> assertThat(runs).hasValue(2));
    }

    @Test
    void aRepeatingTaskThatAlwaysThrowsGoesOn() {
        AtomicInteger runs = new AtomicInteger();

        scheduler.every(MILLISECONDS.toNanos(1), () -> {
            runs.incrementAndGet();
            throw new AssertionError("every time");
        });

        await().untilAsserted(() -> assertThat(runs).hasValueGreaterThan(20));
        assertThat(scheduler.pendingTimers()).isZero();
    }

    @Test
    void aThreadWhoseWorkThrowsRunsItAgainUntilItReturns() {
        List<Thread> runs = new CopyOnWriteArrayList<>();

        Thread thread = threads.start("test", () -> {
            if (runs.add(Thread.currentThread()) && runs.size() < 3) {
                throw new OutOfMemoryError("made up");
            }
        });

        await().until(() -> !thread.isAlive());
        assertThat(runs).containsExactly(thread, thread, thread);
    }
}
