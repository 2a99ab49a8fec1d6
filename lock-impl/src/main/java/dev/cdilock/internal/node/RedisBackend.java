package dev.cdilock.internal.node;

import dev.cdilock.LockInspector;
import dev.cdilock.internal.redis.RedisStore;
import dev.cdilock.internal.redis.connect.JedisVersion;
import dev.cdilock.internal.store.Pushes;
import dev.cdilock.internal.store.Store;
import java.util.function.Supplier;

/** Keeps a node's locks in Redis. */
public final class RedisBackend implements Backend {
    private final RedisStore store;

    private RedisBackend(RedisStore store) {
        this.store = store;
    }

    /**
     * Returns what connects a node to this Redis.
     *
     * @param client gives a Jedis pool or client, a {@code URI}, or settings that name the Redis. It is called when the
     *     node starts, and if Jedis makes it throw, again on a library thread until it works.
     */
    public static Source on(Supplier<?> client) {
        return (settings, scheduler, threads) -> {
            JedisVersion.requireSupported();
            return new RedisBackend(new RedisStore(client, settings, scheduler, threads));
        };
    }

    @Override
    public Store store() {
        return store;
    }

    @Override
    public void start(Pushes pushes) {
        store.start(pushes);
        store.awaitStart();
    }

    @Override
    public LockInspector inspector(Pushes pushes) {
        return store.inspector(pushes);
    }

    @Override
    public boolean refusesWrites() {
        return store.refusesWrites();
    }

    @Override
    public void close() {
        store.close();
    }
}
