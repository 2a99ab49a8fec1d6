package dev.cdilock.internal.jpa;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.hibernate.Hibernate;
import org.hibernate.collection.spi.AbstractPersistentCollection;
import org.hibernate.collection.spi.PersistentCollection;
import org.hibernate.engine.spi.CollectionEntry;
import org.hibernate.engine.spi.CollectionKey;
import org.hibernate.engine.spi.SessionImplementor;
import org.hibernate.persister.collection.CollectionPersister;

/**
 * A collection in a session of Hibernate. It is refilled, and not replaced, since the caller may hold it. A loop over it
 * goes on with the old content.
 */
@SuppressWarnings("removal") // The types of a persister have no successor yet.
record HibernateCollection(PersistentCollection<?> collection, CollectionEntry entry) {
    boolean isLoaded() {
        return collection.wasInitialized() && entry.getLoadedPersister() != null;
    }

    boolean isInverse() {
        return entry.getLoadedPersister().isInverse();
    }

    boolean isChanged() {
        CollectionPersister persister = entry.getLoadedPersister();
        return collection.isDirty()
                || (isLoaded()
                        && persister.isMutable()
                        && (collection.isDirectlyAccessible()
                                || persister.getElementType().isMutable())
                        && !collection.equalsSnapshot(persister));
    }

    void copyFrom(Object ownerCopy, SessionImplementor copies) {
        CollectionPersister persister = entry.getLoadedPersister();
        persister.getCollectionType().getCollection(entry.getLoadedKey(), copies, ownerCopy, false);
        PersistentCollection<?> copy = copies.getPersistenceContextInternal()
                .getCollection(new CollectionKey(persister, entry.getLoadedKey()));
        copy.forceInitialization();
        Object fresh = copy.disassemble(persister);
        boolean ordered = persister.hasIndex() && !(collection instanceof Map);
        if (Elements.match(rows(collection.disassemble(persister)), rows(fresh), ordered, Objects::deepEquals)) {
            return;
        }
        if (persister.isArray()) {
            throw new IllegalStateException("Another transaction has changed " + persister.getRole()
                    + " since it was loaded, and an array cannot be refilled under the lock. Map it as a List.");
        }
        dropContent();
        collection.initializeFromCache(persister, fresh, collection.getOwner());
        entry.postInitialize(collection, ((AbstractPersistentCollection<?>) collection).getSession());
        collection.entries(persister).forEachRemaining(each -> Hibernate.initialize(collection.getElement(each)));
    }

    /** A map comes as keys and values in turn. */
    private List<Object[]> rows(Object disassembled) {
        Object[] flat = (Object[]) disassembled;
        int width = collection instanceof Map ? 2 : 1;
        List<Object[]> rows = new ArrayList<>();
        for (int i = 0; i < flat.length; i += width) {
            rows.add(Arrays.copyOfRange(flat, i, i + width));
        }
        return rows;
    }

    /** Hibernate asserts that a collection which it fills has no content yet. The field's name varies. */
    private void dropContent() {
        for (Class<?> type = collection.getClass();
                type != AbstractPersistentCollection.class;
                type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (Collection.class.isAssignableFrom(field.getType()) || Map.class.isAssignableFrom(field.getType())) {
                    try {
                        field.setAccessible(true);
                        field.set(collection, null);
                    } catch (IllegalAccessException e) {
                        throw new LinkageError("This Hibernate is not known", e);
                    }
                }
            }
        }
    }
}
