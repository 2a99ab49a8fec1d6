package dev.cdilock.internal.cdi.boot;

import java.util.Collections;
import java.util.SortedMap;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** How an application reaches its databases, as far as its container shows it. The defaults are for one that has none. */
public interface DataAccess {
    /**
     * Returns the JTA data sources that the application's persistence units and injection points use, each once, under
     * a name that its developer knows. It is called at the start, on an application's thread, and connects to nothing.
     */
    default SortedMap<String, Supplier<DataSource>> dataSources() {
        return Collections.emptySortedMap();
    }

    /** Switches off each shared cache that the application did not ask for, or throws with the fix. Called once. */
    default void switchOffSharedCaches() {}

    /** Brings up to date the unchanged entities that the thread's transaction has loaded, or throws with the fix. */
    default void refreshLoadedEntities(DataSource guarded) {}
}
