package dev.cdilock.internal.monitor;

import static dev.cdilock.internal.monitor.Caller.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.cdilock.HeldLease;
import dev.cdilock.LockInspector.Holder;
import dev.cdilock.LockInspector.LockInfo;
import dev.cdilock.LockRequest;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What the inspector of an uninvolved node tells of a lock's holder and of the wait for it. */
class StuckLockTest {
    /** Renewed once a second, which is when a holder's node tells Redis what has changed. */
    private static final Duration LEASE = Duration.ofSeconds(3);

    private static final RedisServer redis = RedisServer.start();
    private static final RedisLocks here = Caller.node(redis, "here").build();
    private static final RedisLocks there = Caller.node(redis, "there").build();
    private static final RedisLocks operator = Caller.node(redis, "operator").build();

    private final String name = UUID.randomUUID().toString();

    @AfterAll
    static void stop() {
        List.of(here, there, operator).forEach(RedisLocks::close);
        redis.close();
    }

    static List<Arguments> threadNames() {
        return List.of(
                arguments("http-thread-pool::http-listener(7)", "http-thread-pool::http-listener(7)"),
                arguments(" default  task 1 ", " default  task 1 "),
                arguments(";1;2;@3~4*5/6 %1", ";1;2;@3~4*5/6 %1"),
                arguments("one\nw two\r\n\0", "one w two   "),
                arguments("crème brûlée 🍮", "crème brûlée 🍮"),
                arguments("x".repeat(100_000), "x".repeat(100)),
                arguments("", ""));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("threadNames")
    void theHoldersThreadIsShownAlsoWhenItHadToWait(String thread, String shown) {
        Runnable check = () -> {
            LockInfo lock = lock();
            assertThat(lock.holders())
                    .extracting(holder -> List.of(holder.node(), holder.method(), holder.thread()))
                    .containsExactly(List.of("here", "programmatic", shown));
            assertThat(lock.waiters()).isZero();
            assertThat(lock.longestWait()).isZero();
        };
        new Caller(thread, () -> here.named(name).run(lease -> check.run())).join();

        for (LockRequest request : List.of(here.named(name), here.named(name).fair())) {
            Caller waiter;
            try (HeldLease ignored = there.named(name).acquire()) {
                waiter = new Caller(thread, () -> request.run(lease -> check.run()));
                awaitWaiters(1);
            }
            waiter.join();
        }
    }

    @Test
    void aLeaseThatNoThreadWaitedForShowsNone() {
        try (HeldLease ignored = ask(here.named(name)).join()) {
            assertThat(lock().holders()).extracting(Holder::thread).containsExactly("");
        }
    }

    @Test
    @Tag("wide")
    void afterALocalHandOffTheNewHoldersThreadIsShownOnceItsLeaseIsRenewed() {
        // A node hands a lock on only just after it got it, which a busy machine can miss.
        soon().atMost(Duration.ofMinutes(1)).until(this::handOffAndExpectTheSecondThread);
    }

    private boolean handOffAndExpectTheSecondThread() {
        LockRequest request = here.named(name).lease(LEASE);
        AtomicLong firstToken = new AtomicLong();
        CompletableFuture<Boolean> wasHandedOff = new CompletableFuture<>();
        Caller first;
        Caller second;
        try (HeldLease ignored = there.named(name).acquire()) {
            first = new Caller("first", () -> request.run(lease -> firstToken.set(lease.fencingToken())));
            awaitWaiters(1);
            second = new Caller(
                    "second",
                    () -> request.run(lease -> {
                        wasHandedOff.complete(lease.fencingToken() == firstToken.get() + 1);
                        soon().untilAsserted(() -> assertThat(lock().holders())
                                .extracting(holder -> holder.thread() + " " + holder.token())
                                .containsExactly("second " + lease.fencingToken()));
                    }));
            awaitWaiters(2);
        }
        first.join();
        second.join();
        return wasHandedOff.join();
    }

    @ParameterizedTest
    @Tag("wide")
    @CsvSource({"plain, false", "fair, false", "shared, false", "plain, true", "fair, true", "shared, true"})
    void theLongestWaitIsThatOfTheOldestWaiter(String mode, boolean holderIsHere) {
        LockRequest plain = here.named(name).lease(LEASE);
        LockRequest request = mode.equals("fair") ? plain.fair() : mode.equals("shared") ? plain.shared() : plain;
        List<CompletableFuture<HeldLease>> waiters;
        try (HeldLease ignored =
                (holderIsHere ? here : there).named(name).lease(LEASE).acquire()) {
            long before = System.nanoTime();
            CompletableFuture<HeldLease> oldest = ask(request);
            long after = System.nanoTime();
            soon().until(() -> lock().longestWait().toMillis() > 600);
            waiters = List.of(oldest, ask(request));
            awaitWaiters(2);

            // By now the node has asked again, and neither that nor the younger waiter may have restarted the clock.
            soon().untilAsserted(() -> {
                Duration least = since(after).minusMillis(200);
                assertThat(lock().longestWait()).isBetween(least, since(before).plusMillis(10));
            });
        }
        CompletableFuture.allOf(waiters.stream()
                        .map(waiter -> waiter.thenAcceptAsync(HeldLease::close))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }

    private static CompletableFuture<HeldLease> ask(LockRequest request) {
        return request.acquireAsync().toCompletableFuture();
    }

    private static Duration since(long nanoTime) {
        return Duration.ofNanos(System.nanoTime() - nanoTime);
    }

    private void awaitWaiters(int count) {
        soon().until(() -> lock().waiters() == count);
    }

    private LockInfo lock() {
        return operator.inspector().find(name).orElseThrow();
    }
}
