package dev.cdilock.internal.jpa;

import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A JTA persistence unit that its provider runs. */
interface Unit {
    String name();

    /** Null if the provider gets its connections in another way. */
    @Nullable
    DataSource dataSource();

    /** Leaves in the shared cache only the entities that ask for it, and tells whether there were others. */
    boolean switchOffDefaultCache();

    /** From now on, shows each persistence context that may hold entities, on the thread that uses it. */
    void watch(Consumer<Context> used);

    /** A persistence context. Two that stand for the same one are equal. */
    interface Context {
        /** Reads the unchanged entities again, and returns how many they were. */
        int refresh();
    }
}
