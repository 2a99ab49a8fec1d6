package dev.cdilock.internal.node;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cdilock.HeldLease;
import dev.cdilock.Lease;
import dev.cdilock.LockLostException;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.database.Action;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A stop waits for bodies and leaders. The settings are the defaults unless a test says otherwise. */
class StopTest {
    private static final Duration PATIENCE = ofSeconds(10);

    @AutoClose
    private static final RedisServer redis = RedisServer.start();

    @AutoClose
    private final RedisLocks other = node(LockSettings.defaults());

    private final CompletableFuture<Lease> entered = new CompletableFuture<>();
    private final CompletableFuture<Void> mayEnd = new CompletableFuture<>();

    private static RedisLocks node(LockSettings settings) {
        return RedisLocks.builder(redis.uri()).settings(settings).build();
    }

    private void work(Lease lease) {
        entered.complete(lease);
        mayEnd.join();
    }

    /** Returns once the stop has refused a waiter. */
    private static CompletableFuture<Void> stop(RedisLocks node) {
        HeldLease blocker = node.named("blocker").acquire();
        CompletableFuture<HeldLease> waiter =
                node.named("blocker").acquireAsync().toCompletableFuture();
        CompletableFuture<Void> stopped = Action.start(node::close);
        assertThat(waiter).failsWithin(PATIENCE).withThrowableThat().withMessageContaining("shutting down");
        blocker.close();
        return stopped;
    }

    private void awaitAge(String name, Duration age) {
        await().until(() -> other.inspector()
                        .find(name)
                        .orElseThrow()
                        .holders()
                        .get(0)
                        .age()
                        .compareTo(age)
                > 0);
    }

    @Test
    void aBodyKeepsItsLeasePastTheGraceMayTakeAnotherLockAndFreesBothWhenItEnds() {
        RedisLocks node = node(LockSettings.defaults());
        CompletableFuture<Void> body =
                Action.start(() -> node.named("outer").lease(ofMillis(1_500)).run(lease -> {
                    work(lease);
                    node.named("inner").run(Lease::ensureValid);
                }));
        entered.join();

        CompletableFuture<Void> stopped = stop(node);
        awaitAge("outer", ofMillis(2_500));
        assertThat(stopped).isNotDone();
        mayEnd.complete(null);

        assertThat(body).succeedsWithin(PATIENCE);
        assertThat(stopped).succeedsWithin(PATIENCE);
        assertThat(other.inspector().find("outer")).isEmpty();
        assertThat(other.inspector().find("inner")).isEmpty();
    }

    @Test
    void aBodyThatWaitsForASecondLockGoesOnWaiting() {
        RedisLocks node = node(LockSettings.defaults());
        HeldLease taken = other.named("second").acquire();
        CompletableFuture<Void> body = Action.start(
                () -> node.named("first").run(lease -> node.named("second").run(Lease::ensureValid)));
        await().until(() -> other.inspector().find("second").orElseThrow().waiters() == 1);

        CompletableFuture<Void> stopped = stop(node);
        taken.close();

        assertThat(body).succeedsWithin(PATIENCE);
        assertThat(stopped).succeedsWithin(PATIENCE);
    }

    @Test
    void aLeaderIsInterruptedAndNotOverlappedWhileItFinishes() {
        RedisLocks node = node(LockSettings.defaults());
        CompletableFuture<Void> interrupted = new CompletableFuture<>();
        node.named("leader").lease(ofMillis(1_500)).lead(lease -> {
            entered.complete(lease);
            try {
                TimeUnit.HOURS.sleep(1);
            } catch (InterruptedException e) {
                interrupted.complete(null);
            }
            mayEnd.join();
        });
        entered.join();
        CompletableFuture<Boolean> firstHadEnded = new CompletableFuture<>();
        other.named("leader").lead(lease -> firstHadEnded.complete(mayEnd.isDone()));

        CompletableFuture<Void> stopped = stop(node);
        assertThat(interrupted).succeedsWithin(PATIENCE);
        awaitAge("leader", ofSeconds(3));
        mayEnd.complete(null);

        assertThat(firstHadEnded).succeedsWithin(PATIENCE).isEqualTo(true);
        assertThat(stopped).succeedsWithin(PATIENCE);
    }

    @Test
    void aBodyThatOutlastsTheShutdownWaitIsToldAndItsLockIsLeftToExpire() {
        RedisLocks node = node(LockSettings.defaults().withShutdownWait(ofMillis(1_200)));
        CompletableFuture<Void> body = Action.start(() -> node.named("slow").run(this::work));
        Lease lease = entered.join();

        node.close();

        assertThat(lease.isValid()).isFalse();
        assertThat(other.named("slow").tryAcquire()).isEmpty();
        mayEnd.complete(null);
        assertThatThrownBy(body::join).hasCauseInstanceOf(LockLostException.class);
    }

    @Test
    void afterADrainOnlyTheStoppingThreadTakesLocksUntilAllAreAdmitted() {
        try (Node node = Node.start(redis::uri, LockSettings.defaults(), List.of())) {
            LockRequest request = BlockLocks.outsideCdi(node.engine()).named("drained");

            node.engine().drain();

            request.run(Lease::ensureValid);
            assertThat(Action.start(() -> request.run(Lease::ensureValid)))
                    .failsWithin(PATIENCE)
                    .withThrowableThat()
                    .withMessageContaining("shutting down");
            node.engine().admitAfterDrain();
            assertThat(Action.start(() -> request.run(Lease::ensureValid))).succeedsWithin(PATIENCE);
        }
    }

    @Test
    void anOpenLeaseAndABodyThatStopsItsOwnNodeGetOnlyTheGrace() {
        RedisLocks node = node(LockSettings.defaults().withShutdownWait(ofMinutes(10)));
        HeldLease open = node.named("open").acquire();

        CompletableFuture<Void> body = Action.start(() -> node.named("own").run(lease -> node.close()));

        assertThat(body).failsWithin(PATIENCE).withThrowableThat().withMessageContaining("shut down");
        assertThat(open.isValid()).isFalse();
    }
}
