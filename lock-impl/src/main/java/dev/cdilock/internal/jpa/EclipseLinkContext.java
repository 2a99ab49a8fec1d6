package dev.cdilock.internal.jpa;

import jakarta.persistence.OptimisticLockException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.eclipse.persistence.annotations.BatchFetchType;
import org.eclipse.persistence.descriptors.ClassDescriptor;
import org.eclipse.persistence.expressions.Expression;
import org.eclipse.persistence.expressions.ExpressionBuilder;
import org.eclipse.persistence.internal.helper.DatabaseField;
import org.eclipse.persistence.internal.sessions.UnitOfWorkImpl;
import org.eclipse.persistence.mappings.DatabaseMapping;
import org.eclipse.persistence.queries.ReadAllQuery;
import org.eclipse.persistence.sessions.SessionEvent;
import org.eclipse.persistence.sessions.SessionEventAdapter;
import org.jspecify.annotations.Nullable;

/** Refreshes a persistence context of EclipseLink, with a query that cascades to nothing. */
record EclipseLinkContext(Unit unit, UnitOfWorkImpl work) implements Unit.Context {
    /** Oracle takes no longer a list. */
    private static final int KEYS_IN_A_QUERY = 1_000;

    /** They make a chain of ORs, which is walked recursively. */
    private static final int COMPOSITE_KEYS_IN_A_QUERY = 100;

    /**
     * Until its first write, EclipseLink may read on a second connection of the pool. Once the fences of many
     * transactions held them all, each would wait for one for ever.
     */
    @Override
    public void fencedIn(DataSource guarded) {
        if (work.isActive() && !work.isInTransaction() && Pools.areSame(unit.dataSource(), guarded)) {
            work.beginEarlyTransaction();
        }
    }

    @Override
    public int refresh() {
        if (!work.isActive()) {
            return 0;
        }
        expireReadOnlyEntities();
        Map<ClassDescriptor, List<EclipseLinkEntity>> unchanged = new LinkedHashMap<>();
        for (Object object : work.getCloneMapping().keySet().toArray()) {
            ClassDescriptor type = work.getDescriptor(object);
            if (!type.isDescriptorTypeAggregate()) {
                EclipseLinkEntity.ifUnchanged(work, type, object)
                        .filter(entity -> !type.usesOptimisticLocking()
                                || (version(type) != null
                                        && entity.loadedCollections().findAny().isPresent()))
                        .ifPresent(entity -> unchanged
                                .computeIfAbsent(type, key -> new ArrayList<>())
                                .add(entity));
            }
        }
        unchanged.forEach((type, entities) -> {
            int step = key(type).size() == 1 ? KEYS_IN_A_QUERY : COMPOSITE_KEYS_IN_A_QUERY;
            for (int from = 0; from < entities.size(); from += step) {
                refresh(type, entities.subList(from, Math.min(from + step, entities.size())));
            }
        });
        return unchanged.values().stream().mapToInt(List::size).sum();
    }

    /** No unit of work holds a {@code @ReadOnly} entity. Its parent does, and reads an invalid one again when asked. */
    private void expireReadOnlyEntities() {
        for (Object readOnly : work.getReadOnlyClasses()) {
            ClassDescriptor type = work.getDescriptor((Class<?>) readOnly);
            if (type != null && type.getCachePolicy().isIsolated()) {
                work.getParent().getIdentityMapAccessor().invalidateClass(type.getJavaClass());
            }
        }
    }

    private void refresh(ClassDescriptor type, List<EclipseLinkEntity> entities) {
        ReadAllQuery query = new ReadAllQuery(type.getJavaClass());
        query.setSelectionCriteria(hasKeyOfAny(query.getExpressionBuilder(), type, entities));
        query.refreshIdentityMapResult();
        query.dontCascadeParts();
        query.setBatchFetchType(BatchFetchType.IN);
        entities.stream()
                .flatMap(EclipseLinkEntity::loadedCollections)
                .distinct()
                // A batch would register embeddables as if they were entities, and fail the commit.
                .filter(mapping -> !mapping.isAggregateCollectionMapping())
                .map(DatabaseMapping::getAttributeName)
                .forEach(query::addBatchReadAttribute);
        Set<Object> found = Collections.newSetFromMap(new IdentityHashMap<>());
        found.addAll((Collection<?>) work.executeQuery(query));
        for (EclipseLinkEntity entity : entities) {
            if (found.contains(entity.object())) {
                entity.takeBackItsObjects();
            } else if (!type.usesOptimisticLocking()) {
                GoneRows.of(work).entities.add(entity.object());
            }
        }
    }

    private Expression hasKeyOfAny(ExpressionBuilder row, ClassDescriptor type, List<EclipseLinkEntity> entities) {
        List<DatabaseField> key = key(type);
        if (key.size() == 1) {
            return row.getField(key.get(0))
                    .in(entities.stream()
                            .map(entity -> entity.column(key.get(0)))
                            .toList());
        }
        return entities.stream()
                .map(entity -> key.stream()
                        .map(field -> row.getField(field).equal(entity.column(field)))
                        .reduce(Expression::and)
                        .orElseThrow())
                .reduce(Expression::or)
                .orElseThrow();
    }

    /**
     * A version covers no collection that the other side owns. So a versioned entity that has loaded a collection is read
     * again, but only while its version is current, which leaves the check of that version to the commit.
     */
    private static List<DatabaseField> key(ClassDescriptor type) {
        List<DatabaseField> key = new ArrayList<>(type.getPrimaryKeyFields());
        DatabaseField version = version(type);
        if (version != null) {
            key.add(version);
        }
        return key;
    }

    private static @Nullable DatabaseField version(ClassDescriptor type) {
        return type.usesOptimisticLocking() ? type.getOptimisticLockingPolicy().getWriteLockField() : null;
    }

    /** Fails a write to an entity whose row is gone, as Hibernate does. EclipseLink would call it a success. */
    private static final class GoneRows extends SessionEventAdapter {
        final Set<Object> entities = Collections.newSetFromMap(new IdentityHashMap<>());

        static GoneRows of(UnitOfWorkImpl work) {
            for (Object listener : work.getEventManager().getListeners()) {
                if (listener instanceof GoneRows gone) {
                    return gone;
                }
            }
            GoneRows gone = new GoneRows();
            work.getEventManager().addListener(gone);
            return gone;
        }

        @Override
        public void noRowsModified(SessionEvent event) {
            if (entities.contains(event.getResult())) {
                throw new OptimisticLockException(
                        "A " + event.getResult().getClass().getName() + " was loaded before a lock was taken, and"
                                + " another transaction has deleted its row since. Try the transaction again.");
            }
        }
    }
}
