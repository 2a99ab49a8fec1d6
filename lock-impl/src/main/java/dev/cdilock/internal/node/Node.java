package dev.cdilock.internal.node;

import dev.cdilock.LockInspector;
import dev.cdilock.LockListener;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.engine.Engine;
import dev.cdilock.internal.time.SystemScheduler;
import dev.cdilock.internal.time.Threads;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** An engine on a store, with the threads that they share. */
public final class Node implements AutoCloseable {
    private final Threads threads;
    private final SystemScheduler scheduler;
    private final Backend backend;
    private final Engine engine;
    private final LockSettings settings;
    private final AtomicBoolean closed = new AtomicBoolean();

    private Node(Threads threads, SystemScheduler scheduler, Backend backend, Engine engine, LockSettings settings) {
        this.threads = threads;
        this.scheduler = scheduler;
        this.backend = backend;
        this.engine = engine;
        this.settings = settings;
    }

    /** Starts a node on Redis, with a client as for {@link RedisBackend#on}. */
    public static Node start(Supplier<?> client, LockSettings settings, List<LockListener> listeners) {
        return startOn(RedisBackend.on(client), settings, listeners);
    }

    /** Starts a node. It waits a few seconds for a Redis that is slow to connect, and not for one that is down. */
    public static Node startOn(Backend.Source source, LockSettings settings, List<LockListener> listeners) {
        Threads threads = new Threads();
        SystemScheduler scheduler = new SystemScheduler(threads);
        Backend backend = null;
        try {
            backend = source.open(settings, scheduler, threads);
            FirstCall.prepare();
            Engine engine = new Engine(backend.store(), scheduler, settings, listeners);
            backend.start(engine.locks());
            return new Node(threads, scheduler, backend, engine, settings);
        } catch (RuntimeException | Error e) {
            if (backend != null) {
                backend.close();
            }
            scheduler.close();
            threads.join(settings.grace().toNanos());
            throw e;
        }
    }

    public Engine engine() {
        return engine;
    }

    public LockInspector inspector() {
        return backend.inspector(engine.locks());
    }

    public LockSettings settings() {
        return settings;
    }

    /** Tells, with no I/O, whether every primary answered when it was last asked, which is every few seconds. */
    public boolean reachable() {
        return backend.store().isReachable();
    }

    /** Tells, with no I/O, whether a primary is full, is a replica or for another reason takes no write. */
    public boolean refusesWrites() {
        return backend.refusesWrites();
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            try (scheduler;
                    backend) {
                engine.close();
            }
            threads.join(3 * settings.grace().toNanos());
        }
    }
}
