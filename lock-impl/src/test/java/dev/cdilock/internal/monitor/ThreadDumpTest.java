package dev.cdilock.internal.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.HeldLease;
import dev.cdilock.LockInterruptedException;
import dev.cdilock.LockListener;
import dev.cdilock.LockUse;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A waiting thread's name shows its lock, and the application never sees that name. */
class ThreadDumpTest {
    private static final List<String> SEEN = new CopyOnWriteArrayList<>();

    private static final LockListener LISTENER = new LockListener() {
        @Override
        public void granted(LockUse use, Duration waited) {
            see("granted");
        }

        @Override
        public void refused(LockUse use, Duration waited, RuntimeException reason) {
            see("refused");
        }
    };

    private static final RedisServer redis = RedisServer.start();
    private static final RedisLocks here =
            Caller.node(redis, "here").listener(LISTENER).build();
    private static final RedisLocks there = Caller.node(redis, "there").build();

    @AfterAll
    static void stop() {
        here.close();
        there.close();
        redis.close();
    }

    @AfterEach
    void forget() {
        SEEN.clear();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDumpShowsTheLockOfAWaiterWhoseBodyAndListenersSeeItsOwnName(boolean holderIsHere) {
        Caller waiter;
        try (HeldLease ignored = (holderIsHere ? here : there).named("dish:7").acquire()) {
            SEEN.clear();
            waiter = new Caller("http-1", () -> here.named("dish:7").run(lease -> see("body")));

            waiter.awaitInDump("http-1 [waits for the lock \"dish:7\"]");
        }
        waiter.join();

        assertThat(SEEN).containsExactly("granted on http-1", "body on http-1");
    }

    @Test
    @Tag("wide")
    void aDumpShowsWhichOfSeveralNamesIsMissingOnOneLine() {
        Caller waiter;
        try (HeldLease ignored = there.named("b\nc").acquire()) {
            waiter = new Caller("http-1", () -> here.named("a", "b\nc").run(lease -> see("body")));

            waiter.awaitInDump("http-1 [waits for the lock \"b c\"]");
        }
        waiter.join();

        assertThat(SEEN).contains("body on http-1");
    }

    @Test
    @Tag("wide")
    void aThreadThatIsRefusedHasItsOwnNameAgain() {
        try (HeldLease ignored = there.named("dish:8").acquire()) {
            Caller impatient = new Caller("http-1", () -> {
                assertThat(here.named("dish:8").maxWait(Duration.ofMillis(300)).tryAcquire())
                        .isEmpty();
                see("busy");
            });
            impatient.join();
            Caller interrupted = new Caller("http-2", () -> {
                assertThatThrownBy(here.named("dish:8")::acquire).isInstanceOf(LockInterruptedException.class);
                see("interrupted");
            });
            interrupted.awaitInDump("http-2 [waits for the lock \"dish:8\"]");
            interrupted.thread.interrupt();
            interrupted.join();
        }

        assertThat(SEEN)
                .containsExactly("refused on http-1", "busy on http-1", "refused on http-2", "interrupted on http-2");
    }

    @Test
    @Tag("wide")
    void aNameThatAnotherThreadGivesAWaiterStays() {
        Caller waiter;
        try (HeldLease ignored = there.named("dish:9").acquire()) {
            waiter = new Caller("http-1", () -> here.named("dish:9").run(lease -> see("body")));
            waiter.awaitInDump("http-1 [waits for the lock \"dish:9\"]");

            waiter.thread.setName("retired");
        }
        waiter.join();

        assertThat(SEEN).contains("body on retired");
    }

    @Test
    @Tag("wide")
    void aDumpShowsTheLockOfAViewThatWaitsBeyondTheCap() {
        Lock view = here.named("dish:10").asLock();
        List<Caller> callers = new ArrayList<>();
        try (HeldLease ignored = there.named("dish:10").acquire()) {
            for (int i = 0; i <= Caller.MOST_WAITERS; i++) {
                callers.add(new Caller("http", () -> {
                    view.lock();
                    try {
                        see("body");
                    } finally {
                        view.unlock();
                    }
                }));
                callers.get(i).awaitInDump("http [waits for the lock \"dish:10\"]");
            }
        }
        callers.forEach(Caller::join);

        assertThat(SEEN).containsOnly("refused on http", "granted on http", "body on http");
    }

    @Test
    void aDumpShowsTheLockOfAFillsFollowerWhoseLookupsSeeItsOwnName() {
        AtomicReference<Optional<String>> cache = new AtomicReference<>(Optional.empty());
        CompletableFuture<String> loaded = new CompletableFuture<>();
        Caller loader = new Caller(
                "http-1",
                () -> here.named("menu").fillOnce(cache::get, lease -> {
                    see("load");
                    cache.set(Optional.of(loaded.join()));
                    return "soup";
                }));
        Caller follower;
        try {
            Caller.soon().until(() -> SEEN.contains("load on http-1"));
            SEEN.clear();
            follower = new Caller(
                    "http-2",
                    () -> here.named("menu")
                            .fillOnce(
                                    () -> {
                                        see("lookup");
                                        return cache.get();
                                    },
                                    lease -> "loaded twice"));

            follower.awaitInDump("http-2 [waits for the lock \"menu\"]");
        } finally {
            loaded.complete("soup");
        }
        loader.join();
        follower.join();

        assertThat(SEEN).hasSizeGreaterThan(1).containsOnly("lookup on http-2");
    }

    private static void see(String step) {
        SEEN.add(step + " on " + Thread.currentThread().getName());
    }
}
