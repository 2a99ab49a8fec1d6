package dev.cdilock.internal.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cdilock.HeldLease;
import dev.cdilock.LockLostException;
import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.Locks;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.node.Node;
import dev.cdilock.internal.time.FullHeap;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A program of {@link ExhaustedNodeTest}. Renewals, a re-check and a deadline all fall due while the heap is full. */
final class NodeOnFullHeap {
    private static final long FULL_FOR = MILLISECONDS.toNanos(1_500);

    private NodeOnFullHeap() {}

    public static void main(String[] arguments) {
        try (Node node = Node.start(() -> URI.create(arguments[0]), LockSettings.defaults(), List.of())) {
            Locks locks = BlockLocks.outsideCdi(node.engine());
            HeldLease lasting =
                    locks.named("lasting").lease(Duration.ofMinutes(10)).acquire();
            Watched brief = new Watched(node, "brief", Duration.ofMillis(600));
            Watched medium = new Watched(node, "medium", Duration.ofSeconds(3));
            CompletableFuture<HeldLease> hasty = waitFor(locks, Duration.ofSeconds(1));
            CompletableFuture<HeldLease> patient = waitFor(locks, Duration.ofMinutes(10));

            await().until(() -> node.inspector().find("lasting").orElseThrow().waiters() > 0);

            // This links the call while there is room.
            FullHeap.letGo();
            long start = System.nanoTime();
            do {
                FullHeap.fill();
            } while (System.nanoTime() - start < FULL_FOR);
            FullHeap.letGo();

            brief.awaitRenewalOrLoss();
            medium.awaitRenewalOrLoss();
            await().until(hasty::isCompletedExceptionally);
            passOn(lasting, patient);
            Watched later = new Watched(node, "later", Duration.ofSeconds(3));
            later.awaitRenewalOrLoss();
            assertThat(later.told).isNotDone();
            await().untilAsserted(() -> assertThat(node.engine().census()).isEqualTo(new Engine.Census(0, 0, 0)));
        }
        System.out.println("passed");
    }

    /** If the error has struck in the middle of a change to the name, its holder and its waiter must both be told. */
    private static void passOn(HeldLease holder, CompletableFuture<HeldLease> waiter) {
        try {
            holder.close();
        } catch (LockLostException lost) {
            assertThat(lost).hasMessageContaining("OutOfMemoryError");
            assertThat(waiter)
                    .failsWithin(Duration.ofSeconds(20))
                    .withThrowableThat()
                    .withCauseInstanceOf(LockUnavailableException.class);
            return;
        }
        assertThat(waiter).succeedsWithin(Duration.ofSeconds(20));
        waiter.join().close();
    }

    private static CompletableFuture<HeldLease> waitFor(Locks locks, Duration maxWait) {
        return locks.named("lasting").fair().maxWait(maxWait).acquireAsync().toCompletableFuture();
    }

    private static final class Watched {
        final CompletableFuture<Void> told = new CompletableFuture<>();
        private final Node node;
        private final String name;
        private final Duration lease;
        private final Hold hold;

        Watched(Node node, String name, Duration lease) {
            this.node = node;
            this.name = name;
            this.lease = lease;
            hold = node.engine().acquire(List.of(name), Options.DEFAULTS.lease(lease));
            hold.onLost(() -> told.complete(null));
        }

        /** It does not ask the lease, since that would tell it of a loss that the timer has missed. */
        void awaitRenewalOrLoss() {
            await().until(() -> told.isDone() || hasOutlivedItsFirstLease());
            hold.release();
        }

        private boolean hasOutlivedItsFirstLease() {
            return node.inspector().find(name).stream()
                    .flatMap(lock -> lock.holders().stream())
                    .anyMatch(holder -> holder.age().compareTo(lease) > 0);
        }
    }
}
