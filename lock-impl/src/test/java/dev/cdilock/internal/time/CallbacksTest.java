package dev.cdilock.internal.time;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CallbacksTest {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Threads threads = new Threads();
    private final SystemScheduler scheduler = new SystemScheduler(threads);
    private final CompletableFuture<Void> gate = new CompletableFuture<>();
    private final Set<Thread> blocked = ConcurrentHashMap.newKeySet();

    @AfterEach
    void stop() {
        gate.complete(null);
        scheduler.close();
        threads.join(MINUTES.toNanos(1));
    }

    private void block() {
        blocked.add(Thread.currentThread());
        gate.join();
    }

    @Test
    void anUrgentCallbackPassesSixtyFourBlockedAndTwoThousandQueuedOrdinaryOnes() {
        AtomicInteger quick = new AtomicInteger();
        for (int i = 0; i < 64; i++) {
            scheduler.callBack(this::block);
        }
        for (int i = 0; i < 2_000; i++) {
            scheduler.callBack(quick::incrementAndGet);
        }
        await().until(() -> blocked.size() == 64);

        CompletableFuture<Integer> ranBefore = new CompletableFuture<>();
        scheduler.callBackUrgently(() -> ranBefore.complete(quick.get()));

        assertThat(ranBefore).succeedsWithin(PATIENCE).isEqualTo(0);
        gate.complete(null);
        await().until(() -> quick.get() == 2_000);
    }

    @Test
    void anUrgentCallbackPassesSixtyThreeBlockedUrgentOnesWithoutHelpFromTheTimer() {
        scheduler.at(0, gate::join);
        for (int i = 0; i < 63; i++) {
            scheduler.callBackUrgently(this::block);
        }
        CompletableFuture<Void> ran = new CompletableFuture<>();

        scheduler.callBackUrgently(() -> ran.complete(null));

        assertThat(ran).succeedsWithin(PATIENCE);
    }

    @Test
    void urgentCallbacksGetSixtyFourThreadsAtMostWhichEndWhenIdle() {
        AtomicInteger finished = new AtomicInteger();
        for (int i = 0; i < 200; i++) {
            scheduler.callBackUrgently(() -> {
                block();
                finished.incrementAndGet();
            });
        }
        await().until(() -> blocked.size() >= 64);
        gate.complete(null);
        await().until(() -> finished.get() == 200);

        assertThat(blocked).hasSize(64);
        await().until(() -> blocked.stream().noneMatch(Thread::isAlive));
    }

    @Test
    void oneOrdinaryThreadStaysWhenTheSparesEnd() {
        for (int i = 0; i < 4; i++) {
            scheduler.callBack(this::block);
        }
        await().until(() -> blocked.size() == 4);
        gate.complete(null);
        await().until(() -> blocked.stream().filter(Thread::isAlive).count() == 1);

        CompletableFuture<Thread> next = new CompletableFuture<>();
        scheduler.callBack(() -> next.complete(Thread.currentThread()));

        assertThat(next).succeedsWithin(PATIENCE).isIn(blocked);
    }

    @Test
    void aCallbackThatThrowsAnErrorRunsOnceAndItsThreadGoesOnEvenIfTheLoggerThrows() {
        Error error = new StackOverflowError();
        List<Thread> runs = new CopyOnWriteArrayList<>();
        try (FailingLogger log = new FailingLogger(Callbacks.class, error)) {
            // With the timer held up, no spare thread can take the second callback.
            scheduler.at(0, gate::join);
            scheduler.callBack(() -> {
                runs.add(Thread.currentThread());
                Thread.currentThread().interrupt();
                throw error;
            });
            CompletableFuture<Thread> next = new CompletableFuture<>();
            scheduler.callBack(() -> next.complete(Thread.interrupted() ? null : Thread.currentThread()));

            assertThat(next).succeedsWithin(PATIENCE).isNotNull();
            assertThat(runs).containsExactly(next.join());
            assertThat(log.records).hasValue(1);
        }
    }
}
