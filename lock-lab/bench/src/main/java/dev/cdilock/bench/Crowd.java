package dev.cdilock.bench;

import dev.cdilock.HeldLease;
import dev.cdilock.LockRequest;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Holders or waiters of one name, spread evenly over the nodes. None has a thread. */
final class Crowd {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Duration VISITORS_WAIT = Duration.ofMillis(10);

    final CrowdKind kind;
    final String name;
    private final CrowdNodes nodes;
    private final Queue<CompletableFuture<HeldLease>> members = new ArrayDeque<>();
    private @Nullable HeldLease blocker;
    private int asked;

    Crowd(CrowdKind kind, String name, CrowdNodes nodes) {
        this.kind = kind;
        this.name = name;
        this.nodes = nodes;
    }

    /** Has all members ask at once, and returns when the holders among them have their answers. */
    void gather(int size) throws InterruptedException {
        if (kind.waits) {
            blocker = nodes.blocker()
                    .named(name)
                    .acquireAsync()
                    .toCompletableFuture()
                    .join();
        }
        for (int i = 0; i < size; i++) {
            members.add(ask());
        }
        if (!kind.waits) {
            failuresOf(List.copyOf(members));
        }
    }

    /** One more takes the lock and releases it, or takes a place and gives up. */
    void visit() {
        LockRequest request = kind.applyTo(nodes.visitor().named(name));
        Optional<HeldLease> lease =
                request.maxWait(kind.waits ? VISITORS_WAIT : PATIENCE).tryAcquire();
        lease.ifPresent(HeldLease::close);
        if (lease.isPresent() == kind.waits) {
            throw new IllegalStateException(
                    "A visitor to " + name + (kind.waits ? " got past the exclusive holder" : " was kept out"));
        }
    }

    /** The oldest holder releases, and a new one takes its place on the same node. */
    void replaceOldest() {
        members.remove().join().close();
        CompletableFuture<HeldLease> newcomer = ask();
        members.add(newcomer);
        newcomer.join();
    }

    /**
     * Lets every member hold the lock and release it.
     *
     * @param closers for the releases, which must not block a library thread
     * @return how many members were refused, lost their lease or were not served in time
     */
    int drain(Executor closers) throws InterruptedException {
        if (blocker != null && blocker.isValid() && members.stream().anyMatch(Crowd::isGranted)) {
            throw new IllegalStateException("Exclusion failed: a waiter got " + name + " from its exclusive holder");
        }
        List<CompletableFuture<Void>> releases = members.stream()
                .map(member -> member.thenAcceptAsync(HeldLease::close, closers))
                .toList();
        if (blocker != null) {
            blocker.close();
        }
        int failures = failuresOf(releases);
        members.forEach(member -> member.cancel(false));
        return failures;
    }

    private CompletableFuture<HeldLease> ask() {
        return kind.applyTo(nodes.ofMember(asked++).named(name)).acquireAsync().toCompletableFuture();
    }

    private static boolean isGranted(CompletableFuture<HeldLease> member) {
        return member.isDone() && !member.isCompletedExceptionally();
    }

    private static int failuresOf(List<? extends CompletableFuture<?>> steps) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        int failures = 0;
        for (CompletableFuture<?> step : steps) {
            try {
                step.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            } catch (ExecutionException | TimeoutException e) {
                if (failures++ == 0) {
                    System.err.println("A member of the crowd failed: " + e);
                }
            }
        }
        return failures;
    }
}
