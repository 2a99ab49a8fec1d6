package dev.cdilock.internal.cdi;

import dev.cdilock.internal.jpa.DataSources;
import dev.cdilock.internal.jpa.InjectionPoints;
import dev.cdilock.internal.jpa.PersistenceUnits;
import dev.cdilock.internal.jta.Registry;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.SortedMap;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** The persistence units and data sources of an application with CDI Full. */
record FullDataAccess(PersistenceUnits units, InjectionPoints points, BeanManager beans) implements DataAccess {
    /** Called only where there is JTA. */
    static DataAccess find(BeanManager beans, InjectionPoints points) {
        PersistenceUnits units = PersistenceUnits.loadedBy(points.classLoaders());
        Registry.find(beans).ifPresent(units::watch);
        return new FullDataAccess(units, points, beans);
    }

    @Override
    public SortedMap<String, Supplier<DataSource>> dataSources() {
        return DataSources.usedBy(units, points, beans);
    }

    @Override
    public void switchOffSharedCaches() {
        units.switchOffSharedCaches();
    }

    @Override
    public void refreshLoadedEntities() {
        units.refreshLoadedEntities();
    }
}
