package dev.cdilock.internal.cdi.boot;

import dev.cdilock.internal.jpa.DataSources;
import dev.cdilock.internal.jpa.InjectionPoints;
import dev.cdilock.internal.jpa.PersistenceUnits;
import dev.cdilock.internal.jta.Registry;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.SortedMap;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** The persistence units and data sources of an application with CDI Full. */
public final class FullDataAccess implements DataAccess {
    private final BeanManager beans;
    private final InjectionPoints points;
    private final PersistenceUnits units = new PersistenceUnits();

    public FullDataAccess(BeanManager beans, InjectionPoints points) {
        this.beans = beans;
        this.points = points;
    }

    /** Called only where there is JTA. A server may start a unit before it validates the beans, or after. */
    DataAccess withTheUnitsThatRunNow() {
        units.addThoseLoadedBy(points.classLoaders(), Registry.find(beans).orElseThrow());
        return this;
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
    public void refreshLoadedEntities(DataSource guarded) {
        units.refreshLoadedEntities(guarded);
    }
}
