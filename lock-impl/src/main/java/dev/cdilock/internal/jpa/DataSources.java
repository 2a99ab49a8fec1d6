package dev.cdilock.internal.jpa;

import jakarta.enterprise.inject.spi.BeanManager;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Counts an application's data sources. Two uses are of one source if they share a JNDI name or a pool. */
public final class DataSources {
    private final List<Source> sources = new ArrayList<>();

    private record Source(String name, Supplier<DataSource> fetch, Set<Object> identities) {}

    private DataSources() {}

    /** Returns each source once, under the name by which it is first used. */
    public static SortedMap<String, Supplier<DataSource>> usedBy(
            PersistenceUnits units, InjectionPoints points, BeanManager beans) {
        DataSources all = new DataSources();
        for (Unit unit : units.running()) {
            all.add(unit, units.declared());
        }
        if (units.running().isEmpty()) {
            units.declared().forEach(unit -> all.addJndi(List.of(unit.dataSource())));
        }
        points.resources().forEach(all::addJndi);
        List<InjectionPoints.Produced> produced = points.produced(beans);
        boolean alone = all.sources.isEmpty() && produced.size() == 1;
        for (InjectionPoints.Produced bean : produced) {
            Set<Object> identities = new HashSet<>();
            if (!alone) {
                bean.inspect(dataSource -> identities.add(Pools.of(dataSource)));
            }
            all.add(new Source(bean.name(), bean::reference, identities));
        }
        if (all.sources.isEmpty()) {
            points.definitions().forEach(name -> all.addJndi(List.of(name)));
        }
        SortedMap<String, Supplier<DataSource>> named = new TreeMap<>();
        for (Source source : all.sources) {
            named.put(
                    named.containsKey(source.name()) ? source.name() + " (" + named.size() + ")" : source.name(),
                    source.fetch());
        }
        return named;
    }

    private void add(Unit unit, List<DeclaredUnit> declared) {
        List<String> names = declared.stream()
                .filter(each -> each.name().equals(unit.name()))
                .map(DeclaredUnit::dataSource)
                .distinct()
                .toList();
        DataSource own = unit.dataSource();
        if (own == null) {
            names.forEach(name -> addJndi(List.of(name)));
        } else if (names.size() == 1) {
            add(new Source(names.get(0), () -> own, new HashSet<>(Set.of(names.get(0), Pools.of(own)))));
        } else {
            add(new Source(
                    "that of the persistence unit " + unit.name(), () -> own, new HashSet<>(Set.of(Pools.of(own)))));
        }
    }

    /** Takes the names under which one source may be bound, the best first. */
    private void addJndi(List<String> names) {
        for (String name : names) {
            DataSource found = lookUp(name).orElse(null);
            if (found != null) {
                add(new Source(name, () -> found, new HashSet<>(Set.of(name, Pools.of(found)))));
                return;
            }
        }
        // Some names are bound only once their module runs.
        add(new Source(names.get(0), () -> lookUpAny(names), new HashSet<>(names)));
    }

    private void add(Source source) {
        for (Source known : sources) {
            if (!Collections.disjoint(known.identities(), source.identities())) {
                known.identities().addAll(source.identities());
                return;
            }
        }
        sources.add(source);
    }

    private static DataSource lookUpAny(List<String> names) {
        return names.stream()
                .flatMap(name -> lookUp(name).stream())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("The application uses the data source " + names.get(0)
                        + ", but cdi-lock does not find it in JNDI. Set cdilock.fence.data-source to its global name,"
                        + " or set cdilock.guards-database=false."));
    }

    @SuppressWarnings("BanJNDI") // The names are the application's own, and no caller's input.
    private static Optional<DataSource> lookUp(String name) {
        try {
            return InitialContext.<@Nullable Object>doLookup(name) instanceof DataSource found
                    ? Optional.of(found)
                    : Optional.empty();
        } catch (NamingException notBound) {
            return Optional.empty();
        }
    }
}
