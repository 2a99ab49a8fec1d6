package dev.cdilock.internal.cdi.boot;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.cdi.intercept.PendingCall;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** All that differs at run time between a container with CDI Full and Quarkus. The defaults are the former's. */
public interface Platform {
    /** Throws, saying what to set, if {@code cdilock.fence.data-source} names none. */
    DataSource dataSource(String name);

    /** Called once, at the start, on an application's thread. */
    default DataAccess dataAccess() {
        return new DataAccess() {};
    }

    /** Comes before the application's first transaction, which may take a lock sooner than the node would start. */
    default void expectGuardedDatabase() {}

    /**
     * Has the server run the action before it takes from the application what a body needs, if it does that before the
     * node's own stop. Called on an application's thread. Returns what calls it off.
     */
    default Runnable beforeAnEarlyStop(Runnable action) {
        return () -> {};
    }

    /** Decides how a call waits for its lock, and returns what the method's caller gets. */
    default @Nullable Object dispatch(PendingCall call) throws Exception {
        return call.run();
    }

    /** Throws if this thread must not wait for a lock. */
    default void beforeLocksBlock() {}

    /** Throws if this thread must not wait for the inspector's answer. */
    default void beforeInspectorBlocks() {}

    /** Adds the Redis that the platform knows to settings that name none. It is not asked if a bean is the client. */
    default LockSettings withItsRedis(LockSettings settings) {
        return settings;
    }
}
