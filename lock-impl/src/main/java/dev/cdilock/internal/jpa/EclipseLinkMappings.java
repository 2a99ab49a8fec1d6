package dev.cdilock.internal.jpa;

import java.lang.reflect.Method;
import java.util.List;
import org.eclipse.persistence.descriptors.ClassDescriptor;
import org.eclipse.persistence.mappings.DatabaseMapping;

/** Gets a type's mappings, which are a {@code Vector} in EclipseLink 4 and a {@code List} in 5. */
final class EclipseLinkMappings {
    private static final Method GETTER;

    static {
        try {
            GETTER = ClassDescriptor.class.getMethod("getMappings");
        } catch (NoSuchMethodException e) {
            throw new LinkageError("This EclipseLink is not known", e);
        }
    }

    private EclipseLinkMappings() {}

    @SuppressWarnings("unchecked") // Both versions declare this type of element.
    static List<DatabaseMapping> of(ClassDescriptor type) {
        try {
            return (List<DatabaseMapping>) GETTER.invoke(type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This EclipseLink is not known", e);
        }
    }
}
