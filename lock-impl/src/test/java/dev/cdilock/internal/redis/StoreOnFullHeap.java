package dev.cdilock.internal.redis;

import static dev.cdilock.internal.redis.BareStore.LABEL;
import static dev.cdilock.internal.redis.BareStore.LONG;
import static dev.cdilock.internal.redis.BareStore.TERMS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cdilock.internal.store.Demand;
import dev.cdilock.internal.store.Merges;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.store.Refusal;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.time.FullHeap;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A program of {@link ExhaustionTest}. It keeps the heap full for a while, as calls and timers go on, and then lets go. */
final class StoreOnFullHeap {
    private static final long FULL_FOR = MILLISECONDS.toNanos(1_500);

    private StoreOnFullHeap() {}

    public static void main(String[] arguments) {
        BareStore node = new BareStore(Integer.parseInt(arguments[0]), Duration.ofSeconds(25));
        assertThat(node.acquire("before")).isInstanceOf(Long.class);
        List<Thread> threads = libraryThreads();
        AtomicInteger timerTries = new AtomicInteger();
        AtomicInteger timerRuns = new AtomicInteger();
        Runnable allocates = () -> {
            timerTries.incrementAndGet();
            FullHeap.add(1_000_000);
            timerRuns.incrementAndGet();
        };
        Heard[] answers = Stream.generate(Heard::new).limit(40).toArray(Heard[]::new);
        boolean[] queued = new boolean[answers.length];

        callOnAFullHeap(node, answers, queued, allocates);

        for (int i = 0; i < answers.length; i++) {
            if (queued[i]) {
                answers[i].await();
            }
        }
        await().until(() -> timerRuns.get() == 1);
        assertThat(timerTries).as("tries of a timer that found the heap full").hasValueGreaterThan(1);
        assertPushesArrive(node);
        assertThat(threads).hasSize(4).allMatch(Thread::isAlive);
        for (int i = 0; i < answers.length; i++) {
            assertThat(answers[i].answers()).isEqualTo(queued[i] ? 1 : 0);
        }
    }

    /** Each call gets a few more bytes than the last, so that they fail at different allocations. */
    @SuppressWarnings("EmptyCatch") // a call that cannot be queued is not owed an answer
    private static void callOnAFullHeap(BareStore node, Heard[] answers, boolean[] queued, Runnable timer) {
        Object[] reserves = new Object[answers.length + 1];
        for (int i = 0; i < reserves.length; i++) {
            reserves[i] = new byte[i == answers.length ? 2_000 : 100 * i];
        }
        // This links the calls while there is room.
        node.scheduler.at(0, () -> {});
        FullHeap.letGo();
        long start = node.scheduler.now();
        FullHeap.fill();
        reserves[answers.length] = null;
        node.scheduler.at(0, timer);
        for (int i = 0; i < answers.length; i++) {
            FullHeap.fill();
            reserves[i] = null;
            try {
                Outbox outbox = node.acquire("before", answers[i]);
                queued[i] = true;
                if (i % 2 == 0) {
                    outbox.sendWithin(LONG);
                } else {
                    FullHeap.fill();
                    outbox.send();
                }
            } catch (OutOfMemoryError expected) {
            }
        }
        do {
            FullHeap.fill();
        } while (node.scheduler.now() - start < FULL_FOR);
        FullHeap.letGo();
    }

    private static void assertPushesArrive(BareStore node) {
        await().until(() -> node.store.pushesArrive() && node.acquire("before") instanceof Refusal);
        String holder = node.store.newId(BareStore.TERMS);
        Heard grant = new Heard();
        Heard place = new Heard();
        node.store.acquire("after", holder, 1, TERMS, Demand.NONE, LABEL, grant).send();
        assertThat(grant.await()).isInstanceOf(Long.class);
        await().until(() -> {
            Heard answer = new Heard();
            node.store
                    .renew(
                            "after",
                            new Renewal(holder, (Long) grant.await(), TERMS, 0, false, Merges.NONE),
                            LABEL,
                            answer)
                    .send();
            return answer.await().equals(true);
        });
        node.store
                .acquire("after", node.store.newId(BareStore.TERMS), 1, TERMS, Demand.NONE, LABEL, place)
                .send();
        assertThat(place.await()).isInstanceOf(Refusal.class);
        node.store.release("after", holder, false, false, new Heard()).send();
        await().until(() -> node.pushes.contains("offered"));
    }

    private static List<Thread> libraryThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("cdilock-"))
                .toList();
    }
}
