package dev.cdilock.internal.jpa;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.persistence.descriptors.ClassDescriptor;
import org.eclipse.persistence.descriptors.changetracking.ObjectChangePolicy;
import org.eclipse.persistence.indirection.IndirectContainer;
import org.eclipse.persistence.internal.helper.DatabaseField;
import org.eclipse.persistence.internal.sessions.UnitOfWorkImpl;
import org.eclipse.persistence.mappings.DatabaseMapping;
import org.eclipse.persistence.mappings.ForeignReferenceMapping;
import org.jspecify.annotations.Nullable;

/**
 * An unchanged entity, and the objects that it held before a refresh.
 *
 * <p>A refresh gives an entity new collections, embeddables and arrays. The caller may still hold the old ones, and
 * change them later, so the entity takes them back. EclipseLink's own comparisons are of no use for that: they load
 * what is lazy, follow relationships, and schedule the removal of orphans.
 */
final class EclipseLinkEntity {
    private final UnitOfWorkImpl work;
    private final ClassDescriptor type;
    private final Object object;
    private final List<DatabaseMapping> mappings;
    private final List<@Nullable Object> held = new ArrayList<>();

    private EclipseLinkEntity(UnitOfWorkImpl work, ClassDescriptor type, Object object) {
        this.work = work;
        this.type = type;
        this.object = object;
        mappings = EclipseLinkMappings.of(type);
        mappings.forEach(
                mapping -> held.add(isReference(mapping) ? null : mapping.getAttributeValueFromObject(object)));
    }

    static Optional<EclipseLinkEntity> ifUnchanged(UnitOfWorkImpl work, ClassDescriptor type, Object object) {
        if (work.isCloneNewObject(object) || work.isObjectDeleted(object)) {
            return Optional.empty();
        }
        ObjectChangePolicy changes = type.getObjectChangePolicy();
        boolean changed = changes.shouldCompareExistingObjectForChange(object, work, type)
                && (!changes.isDeferredChangeDetectionPolicy()
                        || !sameState(work, type, object, work.getBackupClone(object, type)));
        return changed ? Optional.empty() : Optional.of(new EclipseLinkEntity(work, type, object));
    }

    Object object() {
        return object;
    }

    Object column(DatabaseField field) {
        return type.getObjectBuilder().extractValueFromObjectForField(object, field, work);
    }

    Stream<DatabaseMapping> loadedCollections() {
        return IntStream.range(0, mappings.size())
                .filter(i -> mappings.get(i).isCollectionMapping() && isLoaded(held.get(i)))
                .mapToObj(mappings::get);
    }

    /** Called after the refresh. A collection whose rows have changed keeps its identity, and gets the new content. */
    void takeBackItsObjects() {
        boolean taken = false;
        for (int i = 0; i < mappings.size(); i++) {
            DatabaseMapping mapping = mappings.get(i);
            Object old = held.get(i);
            if (old == null || !isMutable(mapping)) {
                continue;
            }
            Object fresh = mapping.getAttributeValueFromObject(object);
            if (!isLoaded(old) || !sameValue(work, mapping, old, fresh)) {
                if (!(old instanceof IndirectContainer<?> container && fresh instanceof IndirectContainer<?> content)) {
                    continue;
                }
                refill(container, content);
            }
            mapping.setAttributeValueInObject(object, old);
            taken = true;
        }
        if (taken) {
            // What the entity holds now is what the commit must compare it with.
            type.getObjectChangePolicy().revertChanges(object, type, work, work.getCloneMapping(), true);
        }
    }

    @SuppressWarnings("unchecked") // Both are values of one attribute.
    private static <C> void refill(IndirectContainer<C> container, IndirectContainer<?> content) {
        container.setValueHolder(((IndirectContainer<C>) content).getValueHolder());
    }

    private static boolean isMutable(DatabaseMapping mapping) {
        return !mapping.isAbstractColumnMapping() || mapping.isCloningRequired();
    }

    private static boolean isReference(DatabaseMapping mapping) {
        return mapping.isObjectReferenceMapping();
    }

    private static boolean isLoaded(@Nullable Object value) {
        return !(value instanceof IndirectContainer<?> container) || container.isInstantiated();
    }

    /** Compares two entities or embeddables. What is still lazy in the first counts as the same. */
    private static boolean sameState(
            UnitOfWorkImpl work, ClassDescriptor type, @Nullable Object mine, @Nullable Object other) {
        if (mine == null || other == null || mine.getClass() != other.getClass()) {
            return mine == other;
        }
        for (DatabaseMapping mapping : EclipseLinkMappings.of(type)) {
            boolean same;
            if (isReference(mapping)) {
                same = !((ForeignReferenceMapping) mapping).isAttributeValueInstantiated(mine)
                        || mapping.getRealAttributeValueFromObject(mine, work)
                                == mapping.getRealAttributeValueFromObject(other, work);
            } else if (mapping.isAbstractColumnMapping()) {
                same = mapping.compareObjects(mine, other, work);
            } else {
                Object value = mapping.getAttributeValueFromObject(mine);
                same = !isLoaded(value) || sameValue(work, mapping, value, mapping.getAttributeValueFromObject(other));
            }
            if (!same) {
                return false;
            }
        }
        return true;
    }

    private static boolean sameValue(
            UnitOfWorkImpl work, DatabaseMapping mapping, @Nullable Object mine, @Nullable Object other) {
        BiPredicate<@Nullable Object, @Nullable Object> same = (a, b) -> sameElement(work, mapping, a, b);
        if (mine instanceof Map<?, ?> map && other instanceof Map<?, ?> otherMap) {
            return map.size() == otherMap.size()
                    && map.entrySet().stream()
                            .allMatch(entry -> otherMap.containsKey(entry.getKey())
                                    && same.test(entry.getValue(), otherMap.get(entry.getKey())));
        }
        if (mine instanceof Collection<?> elements && other instanceof Collection<?> others) {
            boolean ordered = !mapping.isCollectionMapping()
                    || mapping.getContainerPolicy().isOrderedListPolicy();
            return Elements.match(elements, others, ordered, same);
        }
        return same.test(mine, other);
    }

    private static boolean sameElement(
            UnitOfWorkImpl work, DatabaseMapping mapping, @Nullable Object mine, @Nullable Object other) {
        ClassDescriptor type = mapping.getReferenceDescriptor();
        if (type == null) {
            return Objects.deepEquals(mine, other);
        }
        return mine == other
                || (type.isDescriptorTypeAggregate() && sameState(work, descriptorOf(type, mine), mine, other));
    }

    private static ClassDescriptor descriptorOf(ClassDescriptor declared, @Nullable Object part) {
        return part == null || part.getClass() == declared.getJavaClass() || !declared.hasInheritance()
                ? declared
                : declared.getInheritancePolicy().getSubclassDescriptor(part.getClass());
    }
}
