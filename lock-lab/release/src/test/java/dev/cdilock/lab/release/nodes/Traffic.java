package dev.cdilock.lab.release.nodes;

import dev.cdilock.lab.release.nodes.Node.Held;
import dev.cdilock.lab.release.nodes.Node.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Threads that take a lock over and over until this is closed, and count what they hold together. */
final class Traffic implements AutoCloseable {
    private static final long WORK_NANOS = 1_000_000;

    private final List<CompletableFuture<Void>> threads = new ArrayList<>();
    private final AtomicInteger taken = new AtomicInteger();
    private final AtomicInteger mostTaken = new AtomicInteger();
    private volatile boolean closed;

    /** Returns the running count of these threads' visits. */
    AtomicInteger add(int callers, Node node, Request request) {
        AtomicInteger visits = new AtomicInteger();
        for (int i = 0; i < callers; i++) {
            threads.add(CompletableFuture.runAsync(
                    () -> {
                        while (!closed) {
                            visit(node, request);
                            visits.incrementAndGet();
                        }
                    },
                    loop -> new Thread(loop, "traffic").start()));
        }
        return visits;
    }

    int mostTakenAtOnce() {
        return mostTaken.get();
    }

    /** Throws what any thread met. */
    @Override
    public void close() {
        closed = true;
        threads.forEach(CompletableFuture::join);
    }

    private void visit(Node node, Request request) {
        Held held = OnTwoNodes.entered(node.ask(request));
        mostTaken.accumulateAndGet(taken.addAndGet(request.take()), Math::max);
        LockSupport.parkNanos(WORK_NANOS);
        taken.addAndGet(-request.take());
        held.release();
    }
}
