package dev.cdilock.internal.jpa;

import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A JTA persistence unit that its provider runs. */
interface Unit {
    String name();

    /** Null if the provider gets its connections in another way. */
    @Nullable
    DataSource dataSource();

    /**
     * Leaves in the shared cache only the entities that ask for it, and tells whether there were others.
     *
     * @param omitsMode whether {@code persistence.xml} is known to have no {@code shared-cache-mode}
     */
    boolean switchOffDefaultCache(boolean omitsMode);

    /** From now on, shows each persistence context that may hold entities, on the thread that uses it. */
    void watch(Watcher watcher);

    /** Returns the context that the server has given to the thread's transaction, where the watcher may not know it. */
    default Optional<Context> boundIn(TransactionSynchronizationRegistry transactions) {
        return Optional.empty();
    }

    interface Watcher {
        /** Takes a context, and whether what it holds may be from before this transaction. */
        void used(Context context, boolean mayBeOld);
    }

    /** A persistence context. Two that stand for the same one are equal. */
    interface Context {
        /** Tells it that the transaction has a connection of this source, for the fence. */
        default void fencedIn(DataSource guarded) {}

        /** Reads the unchanged entities again, and returns how many they were. */
        int refresh();
    }
}
