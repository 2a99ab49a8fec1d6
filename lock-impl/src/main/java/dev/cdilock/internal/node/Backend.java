package dev.cdilock.internal.node;

import dev.cdilock.LockInspector;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.store.Pushes;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.time.Scheduler;
import dev.cdilock.internal.time.Threads;

/** A store, with what a node needs of it besides the engine's calls. The product has only {@link RedisBackend}. */
public interface Backend extends AutoCloseable {
    Store store();

    /** Returns once the store is ready, or is known to be away. */
    void start(Pushes pushes);

    LockInspector inspector(Pushes pushes);

    boolean refusesWrites();

    @Override
    void close();

    /** A bean of this type takes the place of the application's Redis. Only the test kit adds one, and no setting can. */
    interface Source {
        Backend open(LockSettings settings, Scheduler scheduler, Threads threads);
    }
}
