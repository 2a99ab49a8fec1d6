package dev.cdilock.lab.contract;

import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.result;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.cdilock.HeldLease;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Waits;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Leases that belong to no thread. */
final class AsyncContractTest extends Contract {
    @Test
    void theAskingThreadNeitherReentersNorIsReentered() {
        TestNode here = node();
        HeldLease first = result(here.named(DISH).acquireAsync().toCompletableFuture());

        assertThatIllegalStateException().isThrownBy(here::current);
        assertThat(here.named(DISH).tryAcquire()).isEmpty();
        Future<HeldLease> second = here.named(DISH).acquireAsync().toCompletableFuture();
        throughout(ofMillis(100), () -> assertThat(second).isNotDone());

        first.close();
        result(second).close();
    }

    @Test
    void waitingTakesNoThreadPerCaller() {
        TestNode here = node();
        Caller holder = holding(node().named(DISH));
        int threads = scene.libraryThreads().size();

        List<CompletableFuture<Void>> calls = Stream.generate(() -> here.named(DISH)
                        .acquireAsync()
                        .thenAccept(HeldLease::close)
                        .toCompletableFuture())
                .limit(100)
                .toList();
        here.awaitWaiting(100);

        assertThat(scene.libraryThreads()).hasSizeLessThan(threads + 20);
        holder.release();
        calls.forEach(Waits::result);
    }

    @Test
    void cancellingAtAnyMomentLeavesNothingHeld() {
        scene.allowTombstones();
        TestNode here = node();
        Random random = new Random(7);

        for (int round = 0; round < 50; round++) {
            CompletableFuture<HeldLease> grant =
                    here.named(DISH + round).acquireAsync().toCompletableFuture();
            LockSupport.parkNanos(random.nextInt(500_000));
            if (!grant.cancel(false)) {
                grant.join().close();
            }
        }

        await("the releases").untilAsserted(() -> assertThat(here.allLocks()).isEmpty());
    }
}
