package dev.cdilock.lab.crowds;

import dev.cdilock.HeldLease;
import dev.cdilock.LockRequest;
import dev.cdilock.lab.rig.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Callers that need no thread each, and that stay inside until the test lets them go. */
final class Crowd {
    private final List<CompletableFuture<HeldLease>> grants = new ArrayList<>();
    private final AtomicInteger told = new AtomicInteger();

    /** Adds callers that all ask at once. */
    Crowd ask(int callers, LockRequest request) {
        for (int number = 0; number < callers; number++) {
            grants.add(request.acquireAsync().toCompletableFuture().thenApply(lease -> {
                lease.onLost(told::incrementAndGet);
                return lease;
            }));
        }
        return this;
    }

    /** Returns the leases once all have entered, or throws what a request threw. */
    List<HeldLease> awaitEntry() {
        return grants.stream().map(Waits::result).toList();
    }

    long answered() {
        return grants.stream().filter(Future::isDone).count();
    }

    /** How many have run their {@code onLost}. */
    int told() {
        return told.get();
    }

    void release() {
        awaitEntry().forEach(HeldLease::close);
    }
}
