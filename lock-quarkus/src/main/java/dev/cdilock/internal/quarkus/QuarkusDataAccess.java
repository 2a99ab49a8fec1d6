package dev.cdilock.internal.quarkus;

import dev.cdilock.internal.cdi.boot.DataAccess;
import dev.cdilock.internal.config.OptionalApi;
import dev.cdilock.internal.config.SettingSource;
import dev.cdilock.internal.jpa.PersistenceUnits;
import dev.cdilock.internal.jta.Registry;
import io.quarkus.arc.Arc;
import io.quarkus.arc.InstanceHandle;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.inject.Named;
import jakarta.persistence.EntityManagerFactory;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** In Quarkus, data sources and persistence units are beans. Hibernate caches only what it is asked to. */
final class QuarkusDataAccess implements DataAccess {
    /** What Quarkus itself calls the data source that has no name. */
    static final String DEFAULT_DATA_SOURCE = "<default>";

    private final PersistenceUnits units = new PersistenceUnits();

    /** Called once Quarkus has started its persistence units. Asking for one sooner would start it before Flyway. */
    void watchPersistenceUnits() {
        if (OptionalApi.isPresent("io.quarkus.hibernate.orm.PersistenceUnit")) {
            List<EntityManagerFactory> factories = active(EntityManagerFactory.class).stream()
                    .map(InstanceHandle::get)
                    .toList();
            Registry.find(Arc.container().beanManager()).ifPresent(registry -> units.addThoseOf(factories, registry));
        }
    }

    /** Returns the default data source alone, if there is one. */
    @Override
    public SortedMap<String, Supplier<DataSource>> dataSources() {
        SortedMap<String, Supplier<DataSource>> found = new TreeMap<>();
        for (InstanceHandle<DataSource> source : active(DataSource.class)) {
            String name = nameOf(source.getBean());
            if (joinsTransactions(name)) {
                found.put(name, source::get);
            }
        }
        if (found.containsKey(DEFAULT_DATA_SOURCE)) {
            found.keySet().retainAll(List.of(DEFAULT_DATA_SOURCE));
        }
        return found;
    }

    @Override
    public void refreshLoadedEntities(DataSource guarded) {
        units.refreshLoadedEntities(guarded);
    }

    private static <T> List<InstanceHandle<T>> active(Class<T> type) {
        return Arc.container().listAll(type, Any.Literal.INSTANCE).stream()
                .filter(handle -> handle.getBean().isActive())
                .toList();
    }

    private static String nameOf(Bean<?> bean) {
        return bean.getQualifiers().contains(Default.Literal.INSTANCE)
                ? DEFAULT_DATA_SOURCE
                : bean.getQualifiers().stream()
                        .filter(Named.class::isInstance)
                        .map(named -> ((Named) named).value())
                        .findFirst()
                        .orElse(bean.toString());
    }

    private static boolean joinsTransactions(String name) {
        List<String> prefixes =
                name.equals(DEFAULT_DATA_SOURCE) ? List.of("") : List.of(name + ".", '"' + name + "\".");
        return prefixes.stream()
                .map(prefix -> "quarkus.datasource." + prefix + "jdbc.transactions")
                .noneMatch(key -> SettingSource.ofContainer()
                        .values()
                        .apply(key)
                        .filter("disabled"::equalsIgnoreCase)
                        .isPresent());
    }
}
