package dev.cdilock.testkit;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.HeldLease;
import dev.cdilock.Leadership;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockInspector;
import dev.cdilock.LockInspector.LockInfo;
import dev.cdilock.LockLostException;
import dev.cdilock.LockRequest;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.Locks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a test sees of the faults, the marks and the inspector. It must be the same on Redis and in memory. */
abstract class FaultsContract {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    abstract LockTestExtension faults();

    abstract Locks locks();

    abstract LockInspector inspector();

    static ConditionFactory await() {
        return Awaitility.await().atMost(PATIENCE).pollDelay(ZERO).pollInterval(ofMillis(10));
    }

    @Test
    void aBusyNameRefusesEvenTheTestsThreadUntilItsLeaseIsClosed() {
        HeldLease other = faults().makeBusy("dish");

        assertThatThrownBy(() -> dish().maxWait(ZERO).run(lease -> {})).isInstanceOf(LockBusyException.class);

        other.close();
        assertThat(isFree("dish")).isTrue();
    }

    @Test
    void aHolderKnowsOfItsLossAtOnceAndTheNextTokenIsGreater() {
        HeldLease lost = dish().acquire();

        faults().loseLease("dish");

        assertThat(lost.isValid()).isFalse();
        assertThatThrownBy(lost::close).isInstanceOf(LockLostException.class);
        dish().run(next -> assertThat(next.fencingToken()).isGreaterThan(lost.fencingToken()));
    }

    @Test
    void aChangeOfLeaderInterruptsTheTask() {
        AtomicInteger ended = new AtomicInteger();
        try (Leadership leadership = locks().named("outbox").lead(lease -> {
            try {
                new CountDownLatch(1).await();
            } finally {
                ended.incrementAndGet();
            }
        })) {
            await().until(leadership::isLeader);

            HeldLease other = faults().changeLeader("outbox");

            assertThat(other.isValid()).isTrue();
            assertThat(leadership.isLeader()).isFalse();
            await().until(() -> ended.get() == 1);
        }
    }

    @Test
    void anOutageRefusesCallsAndLetsAWaiterInWhenItEnds() {
        faults().takeRedisAway();

        assertThatThrownBy(() -> dish().maxWait(ofMillis(50)).run(lease -> {}))
                .isInstanceOf(LockUnavailableException.class);
        assertThatThrownBy(() -> inspector().find("dish")).isInstanceOf(LockUnavailableException.class);
        CompletableFuture<HeldLease> waiter =
                dish().maxWait(PATIENCE).acquireAsync().toCompletableFuture();
        assertThat(waiter).isNotDone();

        faults().bringRedisBack();
        waiter.join().close();
    }

    @Test
    @Tag("wide")
    void anOutageThatOutlastsALeaseLosesIt() {
        HeldLease lease = dish().lease(ofMillis(500)).acquire();

        faults().takeRedisAway();

        await().until(() -> !lease.isValid());
        faults().bringRedisBack();
        assertThatThrownBy(lease::close).isInstanceOf(LockLostException.class);
    }

    @Test
    void aRestartKeepsHoldersAndForgetsMarksAndFinishedMinHolds() {
        locks().named("job").minHold(ofHours(1)).run(lease -> {});
        assertThat(locks().named("payment").runOnce(ofHours(1), lease -> {})).isTrue();
        assertThat(isFree("job")).isFalse();

        try (HeldLease held = dish().acquire()) {
            faults().restartRedis();

            assertThat(held.isValid()).isTrue();
            assertThat(inspector().find("dish").orElseThrow().holders()).hasSize(1);
        }
        assertThat(isFree("job")).isTrue();
        assertThat(locks().named("payment").runOnce(ofHours(1), lease -> {})).isTrue();
    }

    @Test
    void onlyARunThatSucceedsIsRemembered() {
        assertThatThrownBy(() -> dish().runOnce(ofHours(1), lease -> {
                    throw new ArithmeticException();
                }))
                .isInstanceOf(ArithmeticException.class);

        assertThat(dish().runOnce(ofHours(1), lease -> {})).isTrue();
        assertThat(dish().runOnce(ofHours(1), lease -> {})).isFalse();
    }

    @Test
    @Tag("wide")
    void aRunIsForgottenInTime() {
        assertThat(dish().runOnce(Duration.ofSeconds(1), lease -> {})).isTrue();

        await().until(() -> dish().runOnce(ofHours(1), lease -> {}));
    }

    @Test
    void theInspectorShowsTheHolderAndItsWaiters() {
        CompletableFuture<HeldLease> waiter;
        try (HeldLease held = dish().acquire()) {
            waiter = dish().fair().maxWait(PATIENCE).acquireAsync().toCompletableFuture();

            LockInfo lock = await().until(
                            () -> inspector().find("dish").orElseThrow(),
                            found -> found.longestWait().toMillis() > 20);

            assertThat(lock.waiters()).isOne();
            assertThat(lock.holders()).singleElement().satisfies(holder -> {
                assertThat(holder.token()).isEqualTo(held.fencingToken());
                assertThat(holder.mode()).isEqualTo("exclusive");
                assertThat(holder.method()).isEqualTo("programmatic");
                assertThat(holder.thread()).isEqualTo(Thread.currentThread().getName());
                assertThat(holder.age()).isPositive();
                assertThat(holder.remaining()).isPositive();
            });
        }
        waiter.join().close();
    }

    @Test
    void theInspectorListsEveryLockAPageAtATime() {
        faults().makeBusy("a", "b", "c", "d", "e");

        List<String> names = new ArrayList<>();
        for (Optional<String> cursor = Optional.of(""); cursor.isPresent(); ) {
            LockInspector.Page page = inspector().list(cursor.get(), 2);
            page.locks().forEach(lock -> names.add(lock.name()));
            cursor = page.next();
        }

        assertThat(names).containsOnly("a", "b", "c", "d", "e");
        assertThatThrownBy(() -> inspector().list("no cursor", 2)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> inspector().list("", 0)).isInstanceOf(IllegalArgumentException.class);
    }

    private LockRequest dish() {
        return locks().named("dish");
    }

    private boolean isFree(String name) {
        Optional<HeldLease> lease = locks().named(name).tryAcquire();
        lease.ifPresent(HeldLease::close);
        return lease.isPresent();
    }
}
