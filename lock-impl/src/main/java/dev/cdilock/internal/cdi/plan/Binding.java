package dev.cdilock.internal.cdi.plan;

import dev.cdilock.Locked;
import java.lang.annotation.Annotation;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A {@link Locked} that is in force on a class or method.
 *
 * @param written the annotation that is written there: {@code Locked}, or a stereotype or binding that brings it
 */
record Binding(Locked locked, Class<? extends Annotation> written) {
    /** Returns the one that is written directly, else all that the other annotations bring. */
    static List<Binding> among(Collection<Annotation> annotations, Container container) {
        List<Binding> all = annotations.stream()
                .filter(written -> !(written instanceof InheritsLock))
                .flatMap(written -> brought(written, container, new HashSet<>())
                        .map(locked -> new Binding(locked, written.annotationType())))
                .toList();
        List<Binding> direct =
                all.stream().filter(binding -> binding.written == Locked.class).toList();
        return direct.isEmpty() ? all : direct;
    }

    private static Stream<Locked> brought(Annotation annotation, Container container, Set<Class<?>> seen) {
        if (annotation instanceof Locked locked) {
            return Stream.of(locked);
        }
        Class<? extends Annotation> type = annotation.annotationType();
        if (!seen.add(type)) {
            return Stream.empty();
        }
        Collection<Annotation> definition = container.definitionOf(type);
        return definition.stream().anyMatch(Locked.class::isInstance)
                ? definition.stream().filter(Locked.class::isInstance).map(Locked.class::cast)
                : definition.stream().flatMap(meta -> brought(meta, container, seen));
    }
}
