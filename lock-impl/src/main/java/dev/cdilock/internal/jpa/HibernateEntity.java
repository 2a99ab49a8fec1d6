package dev.cdilock.internal.jpa;

import static org.hibernate.bytecode.enhance.spi.LazyPropertyInitializer.UNFETCHED_PROPERTY;

import java.util.IdentityHashMap;
import java.util.List;
import org.hibernate.Hibernate;
import org.hibernate.bytecode.enhance.spi.LazyPropertyInitializer;
import org.hibernate.engine.spi.EntityEntry;
import org.hibernate.engine.spi.SelfDirtinessTracker;
import org.hibernate.engine.spi.SessionImplementor;
import org.hibernate.engine.spi.Status;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.type.ComponentType;
import org.hibernate.type.Type;
import org.jspecify.annotations.Nullable;

/** An entity in a session of Hibernate, with its collections. A refresh leaves alone each value that is up to date. */
record HibernateEntity(
        SessionImplementor session, Object object, EntityEntry entry, List<HibernateCollection> collections) {
    boolean needsRefresh() {
        return (entry.getStatus() == Status.MANAGED || entry.getStatus() == Status.READ_ONLY)
                && entry.isExistsInDatabase()
                && Hibernate.isInitialized(object)
                && (!entry.getPersister().isVersioned() || collections.stream().anyMatch(this::needsRefresh))
                && !isChanged();
    }

    /** A version covers no collection that the other side owns. */
    private boolean needsRefresh(HibernateCollection collection) {
        return collection.isLoaded() && (!entry.getPersister().isVersioned() || collection.isInverse());
    }

    private boolean isChanged() {
        Object[] loaded = entry.getLoadedState();
        if (loaded != null) {
            Object[] values = entry.getPersister().getValues(object);
            Type[] types = entry.getPersister().getPropertyTypes();
            for (int i = 0; i < types.length; i++) {
                if (isChanged(types[i], loaded[i], values[i])) {
                    return true;
                }
            }
        }
        return collections.stream().anyMatch(HibernateCollection::isChanged);
    }

    private boolean isChanged(Type type, @Nullable Object loaded, @Nullable Object value) {
        if (loaded == value || value == UNFETCHED_PROPERTY || isKey(type)) {
            return false;
        }
        if (type.isCollectionType()) {
            // An enhanced entity gets its collection when that is first asked for, and it is not always noted.
            return collections.stream().noneMatch(each -> each.collection().getValue() == value)
                    || (loaded != null && loaded != UNFETCHED_PROPERTY);
        }
        return loaded == UNFETCHED_PROPERTY || type.isAssociationType() || !same(type, loaded, value, false);
    }

    /** An {@code @IdClass} shows among the properties. */
    private static boolean isKey(Type type) {
        return type instanceof ComponentType component && component.isEmbedded();
    }

    /** A value from a copy is of another session, whose collections are other objects. */
    private boolean same(Type type, @Nullable Object mine, @Nullable Object other, boolean fromCopy) {
        if (type.isCollectionType()) {
            return fromCopy || mine == other;
        }
        if (mine == null || other == null) {
            return mine == other;
        }
        if (type instanceof ComponentType embedded && mine.getClass() == other.getClass()) {
            Object[] parts = embedded.getPropertyValues(mine);
            Object[] otherParts = embedded.getPropertyValues(other);
            for (int i = 0; i < embedded.getSubtypes().length; i++) {
                if (!same(embedded.getSubtypes()[i], parts[i], otherParts[i], fromCopy)) {
                    return false;
                }
            }
            return true;
        }
        return type.isEqual(mine, other, session.getFactory());
    }

    void copyFrom(Object row, SessionImplementor copies) {
        Object copy = Hibernate.unproxy(row);
        if (!entry.getPersister().isVersioned() && copyValues(copy, copies)) {
            if (object instanceof SelfDirtinessTracker tracker) {
                tracker.$$_hibernate_clearDirtyAttributes();
            }
            // It may derive fields from those that have changed.
            session.getFactory().getEventEngine().getCallbackRegistry().postLoad(object);
        }
        collections.stream().filter(this::needsRefresh).forEach(each -> each.copyFrom(copy, copies));
    }

    private boolean copyValues(Object copy, SessionImplementor copies) {
        EntityPersister persister = entry.getPersister();
        Type[] types = persister.getPropertyTypes();
        Object[] values = persister.getValues(object);
        Object[] freshValues = persister.getValues(copy);
        Object[] loaded = entry.getLoadedState();
        boolean copied = false;
        for (int i = 0; i < types.length; i++) {
            if (types[i].isCollectionType() || isKey(types[i]) || values[i] == UNFETCHED_PROPERTY) {
                continue;
            }
            Object fresh = freshValues[i] != UNFETCHED_PROPERTY
                    ? freshValues[i]
                    : ((LazyPropertyInitializer) persister)
                            .initializeLazyProperty(persister.getPropertyNames()[i], copy, copies);
            if (!same(types[i], values[i], fresh, true)) {
                Object value = inThisSession(types[i], fresh, values[i]);
                persister.setValue(object, i, value);
                if (loaded != null) {
                    loaded[i] = types[i].deepCopy(value, session.getFactory());
                }
                copied = true;
            }
        }
        return copied;
    }

    private @Nullable Object inThisSession(Type type, @Nullable Object fresh, @Nullable Object old) {
        if (fresh == null) {
            return null;
        }
        if (!type.isEntityType()) {
            return type.replace(fresh, old, session, object, new IdentityHashMap<>());
        }
        Object target = session.getReference(fresh);
        // The caller may count on it after the transaction, when nothing can be loaded.
        if (old != null ? Hibernate.isInitialized(old) : Hibernate.isInitialized(fresh)) {
            return session.getPersistenceContextInternal().proxyFor(Hibernate.unproxy(target));
        }
        return target;
    }
}
