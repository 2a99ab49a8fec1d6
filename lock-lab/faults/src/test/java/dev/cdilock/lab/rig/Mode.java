package dev.cdilock.lab.rig;

import dev.cdilock.HeldLease;
import dev.cdilock.Lease;
import dev.cdilock.LockInterruptedException;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.Locks;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;

/** The ways to take a lock, behind one shape, so that a rule can be checked for all of them. */
public enum Mode {
    PLAIN,
    FAIR,
    SHARED,
    PERMITS,
    SEVERAL_NAMES,
    ASYNC,
    MIN_HOLD,
    MAX_HOLD,
    INTERRUPT_ON_LOSS,
    FILL_ONCE,
    MAX_WAITERS;

    public LockSettings settings(LockSettings settings) {
        return this == MAX_WAITERS ? settings.withMaxWaiters(8) : settings;
    }

    public LockRequest request(Locks locks, String name) {
        return switch (this) {
            case PLAIN, ASYNC, FILL_ONCE, MAX_WAITERS -> locks.named(name);
            case FAIR -> locks.named(name).fair();
            case SHARED -> locks.named(name).shared();
            case PERMITS -> locks.named(name).permits(2);
            // The companion sorts first, so a request that fails on the name has something to give back.
            case SEVERAL_NAMES -> locks.named(name, "!with " + name);
            case MIN_HOLD -> locks.named(name).minHold(Duration.ofMillis(10));
            case MAX_HOLD -> locks.named(name).maxHold(Duration.ofMinutes(5));
            case INTERRUPT_ON_LOSS -> locks.named(name).interruptOnLoss();
        };
    }

    /** How many may be inside at once. */
    public int capacity() {
        return switch (this) {
            case SHARED -> Integer.MAX_VALUE;
            case PERMITS -> 2;
            default -> 1;
        };
    }

    public boolean exclusive() {
        return capacity() == 1;
    }

    /** Takes the lock, runs the body on this thread and releases. */
    public void run(LockRequest request, Consumer<Lease> body) {
        if (this == FILL_ONCE) {
            request.fillOnce(Optional::empty, lease -> {
                body.accept(lease);
                return "loaded";
            });
            return;
        }
        try (HeldLease lease = this == ASYNC ? awaitOrCancel(request) : request.acquire()) {
            body.accept(lease);
        }
    }

    /** Like {@link #run}, in a way that lets the body re-enter. */
    public void runInAScope(LockRequest request, Consumer<Lease> body) {
        if (this == FILL_ONCE) {
            run(request, body);
        } else {
            request.run(body::accept);
        }
    }

    /** Cancelling is to an asynchronous wait what an interrupt is to a blocking one. */
    private static HeldLease awaitOrCancel(LockRequest request) {
        CompletableFuture<HeldLease> grant = request.acquireAsync().toCompletableFuture();
        try {
            return grant.get();
        } catch (ExecutionException e) {
            throw (RuntimeException) e.getCause();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            if (grant.cancel(false)) {
                throw new LockInterruptedException("cancelled");
            }
            return grant.join();
        }
    }
}
