package dev.cdilock.testkit;

import dev.cdilock.Locks;
import dev.cdilock.internal.memory.MemoryNode;
import dev.cdilock.internal.memory.MemoryServer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A test's store in memory. It is a class of its own so that only those who use it need {@code lock-impl}. */
final class MemoryStandIn implements FaultTarget {
    private final MemoryServer server;
    private final LockTestExtension.@Nullable Node node;

    MemoryStandIn() {
        server = new MemoryServer();
        node = null;
    }

    MemoryStandIn(Locks locks) {
        if (!(Objects.requireNonNull(locks, "locks") instanceof MemoryNode given)) {
            throw new IllegalArgumentException("These locks do not come from InMemoryLocks.create(). For a node on"
                    + " Redis, use new LockTestExtension() and its use(locks, inspector).");
        }
        server = given.server();
        node = new LockTestExtension.Node(given, server.inspector());
    }

    MemoryServer server() {
        return server;
    }

    /** Returns null if the node under test is a container's. */
    LockTestExtension.@Nullable Node node() {
        return node;
    }

    @Override
    public void takeAway() {
        server.goAway();
    }

    @Override
    public void bringBack() {
        server.comeBack();
    }

    @Override
    public void restart() {
        server.restart();
    }

    @Override
    public void endFaults() {
        server.comeBack();
    }

    @Override
    public void empty() {
        server.empty();
    }
}
