package dev.cdilock.internal.node;

import dev.cdilock.LockInspector;
import dev.cdilock.LockListener;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.engine.Engine;
import dev.cdilock.internal.redis.RedisStore;
import dev.cdilock.internal.redis.connect.JedisVersion;
import dev.cdilock.internal.time.SystemScheduler;
import dev.cdilock.internal.time.Threads;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** An engine on a Redis store, with the threads that they share. */
public final class Node implements AutoCloseable {
    private final Threads threads;
    private final SystemScheduler scheduler;
    private final RedisStore store;
    private final Engine engine;
    private final LockSettings settings;
    private final AtomicBoolean closed = new AtomicBoolean();

    private Node(Threads threads, SystemScheduler scheduler, RedisStore store, Engine engine, LockSettings settings) {
        this.threads = threads;
        this.scheduler = scheduler;
        this.store = store;
        this.engine = engine;
        this.settings = settings;
    }

    /**
     * Starts a node. It waits a few seconds for a Redis that is slow to connect, and not for one that is down.
     *
     * @param client gives a Jedis pool or client, a {@code URI}, or settings that name the Redis. It is called here, and
     *     if Jedis makes it throw, again on a library thread until it works.
     */
    public static Node start(Supplier<?> client, LockSettings settings, List<LockListener> listeners) {
        JedisVersion.requireSupported();
        FirstCall.prepare();
        Threads threads = new Threads();
        SystemScheduler scheduler = new SystemScheduler(threads);
        RedisStore store = null;
        try {
            store = new RedisStore(client, settings, scheduler, threads);
            Engine engine = new Engine(store, scheduler, settings, listeners);
            store.start(engine.locks());
            store.awaitStart();
            return new Node(threads, scheduler, store, engine, settings);
        } catch (RuntimeException | Error e) {
            if (store != null) {
                store.close();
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
        return store.inspector(engine.locks());
    }

    public LockSettings settings() {
        return settings;
    }

    /** Tells, with no I/O, whether every primary answered when it was last asked, which is every few seconds. */
    public boolean reachable() {
        return store.isReachable();
    }

    /** Tells, with no I/O, whether a primary is full, is a replica or for another reason takes no write. */
    public boolean refusesWrites() {
        return store.refusesWrites();
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            try (scheduler;
                    store) {
                engine.close();
            }
            threads.join(3 * settings.grace().toNanos());
        }
    }
}
