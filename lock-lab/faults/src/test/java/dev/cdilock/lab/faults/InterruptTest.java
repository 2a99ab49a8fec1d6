package dev.cdilock.lab.faults;

import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.result;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cdilock.HeldLease;
import dev.cdilock.LockInterruptedException;
import dev.cdilock.LockRequest;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Tasks;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Interrupts that come at any moment. */
final class InterruptTest extends Faults {
    private static final int ROUNDS = 200;

    @ParameterizedTest
    @EnumSource(names = {"PLAIN", "FAIR", "SEVERAL_NAMES", "INTERRUPT_ON_LOSS", "FILL_ONCE"})
    void randomInterruptsLeaveNothingHeldAndKeepTheFlag(Mode mode) {
        scene.allowTombstones();
        RedisServer redis = scene.server();
        FaultProxy link = scene.proxy(redis);
        TestNode node = scene.node(redis, link).warmedUp();
        link.delay(ofMillis(1));
        Random random = new Random(9);
        AtomicInteger granted = new AtomicInteger();
        TestNode rival = scene.node(redis);

        for (int round = 0; round < ROUNDS; round++) {
            // A third of the rounds are uncontended, a third race a release, and a third are refused for certain.
            HeldLease blocker = rival.named(DISH).acquire();
            if (round % 3 == 0) {
                blocker.close();
            }
            LockRequest request = mode.request(node, DISH);
            CompletableFuture<Thread> running = new CompletableFuture<>();
            CompletableFuture<Void> interrupted = new CompletableFuture<>();
            Future<Boolean> flag = Tasks.start(() -> {
                running.complete(Thread.currentThread());
                Throwable thrown = catchThrowable(() -> mode.run(request, lease -> granted.incrementAndGet()));
                if (thrown != null) {
                    assertThat(thrown).isInstanceOf(LockInterruptedException.class);
                }
                interrupted.join();
                return Thread.interrupted();
            });
            Thread caller = running.join();
            LockSupport.parkNanos(random.nextInt(3_000_000));
            if (round % 3 == 1) {
                blocker.close();
            }
            LockSupport.parkNanos(random.nextInt(3_000_000));
            caller.interrupt();
            interrupted.complete(null);
            assertThat(result(flag)).as("the flag in round %d", round).isTrue();
            blocker.close();
        }

        assertThat(granted.get()).as("rounds that were granted").isBetween(1, ROUNDS * 2 / 3 + 1);
        await("the releases").untilAsserted(() -> assertThat(node.allLocks()).isEmpty());
    }

    @Test
    void anInterruptedThreadStillReleases() {
        RedisServer redis = scene.server();
        TestNode node = scene.node(redis);
        HeldLease lease = node.named(DISH).acquire();

        Thread.currentThread().interrupt();
        lease.close();

        assertThat(Thread.interrupted()).isTrue();
        holding(scene.node(redis).named(DISH)).release();
    }
}
