package dev.cdilock.internal.jpa;

import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.hibernate.CacheMode;
import org.hibernate.Filter;
import org.hibernate.FlushMode;
import org.hibernate.engine.spi.EntityEntry;
import org.hibernate.engine.spi.PersistenceContext;
import org.hibernate.engine.spi.SessionImplementor;
import org.hibernate.internal.FilterImpl;
import org.hibernate.persister.entity.EntityPersister;

/**
 * Refreshes a persistence context of Hibernate. Its own refresh takes a query for each entity, and cascades. So a second
 * session on the same connection loads copies, and what differs is carried over.
 */
record HibernateContext(SessionImplementor session) implements Unit.Context {
    /** Oracle takes no longer a list. */
    private static final int KEYS_IN_A_QUERY = 1_000;

    @Override
    public int refresh() {
        if (!session.isOpen()) {
            return 0;
        }
        Map<EntityPersister, List<HibernateEntity>> unchanged = unchangedEntities();
        if (unchanged.isEmpty()) {
            return 0;
        }
        try (SessionImplementor copies =
                session.sessionWithOptions().connection().openSession().unwrap(SessionImplementor.class)) {
            copies.setHibernateFlushMode(FlushMode.MANUAL);
            copies.setCacheMode(CacheMode.IGNORE);
            copies.setDefaultReadOnly(true);
            copies.setFetchBatchSize(KEYS_IN_A_QUERY);
            session.getLoadQueryInfluencers().getEnabledFilters().values().forEach(filter -> enable(filter, copies));
            unchanged.forEach((type, entities) -> refresh(type, entities, copies));
        }
        return unchanged.values().stream().mapToInt(List::size).sum();
    }

    private static void enable(Filter filter, SessionImplementor copies) {
        Filter copy = copies.enableFilter(filter.getName());
        ((FilterImpl) filter).getParameters().forEach((name, value) -> {
            if (value instanceof Collection<?> values) {
                copy.setParameterList(name, values);
            } else {
                copy.setParameter(name, value);
            }
        });
    }

    private Map<EntityPersister, List<HibernateEntity>> unchangedEntities() {
        PersistenceContext context = session.getPersistenceContextInternal();
        IdentityHashMap<Object, List<HibernateCollection>> collections = new IdentityHashMap<>();
        context.forEachCollectionEntry(
                (collection, entry) -> collections
                        .computeIfAbsent(collection.getOwner(), owner -> new ArrayList<>())
                        .add(new HibernateCollection(collection, entry)),
                false);
        Map<EntityPersister, List<HibernateEntity>> unchanged = new LinkedHashMap<>();
        for (Map.Entry<Object, EntityEntry> each : context.reentrantSafeEntityEntries()) {
            HibernateEntity entity = new HibernateEntity(
                    session, each.getKey(), each.getValue(), collections.getOrDefault(each.getKey(), List.of()));
            if (entity.needsRefresh()) {
                unchanged
                        .computeIfAbsent(each.getValue().getPersister(), type -> new ArrayList<>())
                        .add(entity);
            }
        }
        return unchanged;
    }

    private static void refresh(EntityPersister type, List<HibernateEntity> entities, SessionImplementor copies) {
        List<Object> rows = copies.byMultipleIds(type.getEntityName())
                .with(CacheMode.IGNORE)
                .withBatchSize(KEYS_IN_A_QUERY)
                .multiLoad(
                        entities.stream().map(entity -> entity.entry().getId()).toList());
        for (int i = 0; i < rows.size(); i++) {
            // An entity whose row is gone stays as it is. Hibernate fails a write to it.
            if (rows.get(i) != null) {
                entities.get(i).copyFrom(rows.get(i), copies);
            }
        }
    }
}
