package dev.cdilock.internal.memory;

import dev.cdilock.Lease;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.Locks;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.engine.Engine;
import dev.cdilock.internal.time.Scheduler;
import java.util.List;

/** A node on a server of its own, which nobody has to close. */
public final class MemoryNode implements Locks {
    private final MemoryServer server = new MemoryServer();
    private final Locks locks;

    public MemoryNode() {
        LockSettings settings = LockSettings.defaults();
        Scheduler scheduler = new RestingScheduler();
        MemoryStore store = new MemoryStore(server, settings, scheduler);
        Engine engine = new Engine(store, scheduler, settings, List.of());
        store.start(engine.locks());
        locks = BlockLocks.outsideCdi(engine);
    }

    public MemoryServer server() {
        return server;
    }

    @Override
    public LockRequest named(String... names) {
        return locks.named(names);
    }

    @Override
    public Lease current() {
        return locks.current();
    }
}
