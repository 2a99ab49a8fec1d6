package dev.cdilock.internal.jpa;

import java.lang.reflect.Field;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Tells which data sources are one pool, and connects to none. */
final class Pools {
    private Pools() {}

    static boolean areSame(@Nullable DataSource one, DataSource other) {
        return one == other || (one != null && of(one).equals(of(other)));
    }

    /** Payara and GlassFish make a new object for each look-up. All those of one pool share a connection factory. */
    static Object of(DataSource dataSource) {
        Class<?> parent = dataSource.getClass().getSuperclass();
        if (parent != null && parent.getName().equals("com.sun.gjc.spi.base.AbstractDataSource")) {
            try {
                Field factory = parent.getDeclaredField("mcf");
                factory.setAccessible(true);
                return factory.get(dataSource);
            } catch (ReflectiveOperationException unknownVersion) {
                return dataSource;
            }
        }
        return dataSource;
    }
}
