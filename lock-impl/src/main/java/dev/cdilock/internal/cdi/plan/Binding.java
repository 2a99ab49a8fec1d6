package dev.cdilock.internal.cdi.plan;

import dev.cdilock.Locked;
import dev.cdilock.Once;
import java.lang.annotation.Annotation;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Locked} that is in force on a class or method.
 *
 * @param written the annotation that is written there: {@code Locked}, or a stereotype or binding that brings it
 * @param once the annotation, if that is what is written
 */
record Binding(
        Locked locked,
        Class<? extends Annotation> written,
        @Nullable Once once) {
    /** Returns the one that is written directly, else all that the other annotations bring. */
    static List<Binding> among(Collection<Annotation> annotations, Container container) {
        List<Binding> all = annotations.stream()
                .filter(written -> !(written instanceof InheritsLock))
                .flatMap(written -> of(written, container))
                .toList();
        List<Binding> direct =
                all.stream().filter(binding -> binding.written == Locked.class).toList();
        return direct.isEmpty() || all.stream().anyMatch(Binding::isOnce) ? all : direct;
    }

    boolean isOnce() {
        return once != null;
    }

    private static Stream<Binding> of(Annotation written, Container container) {
        if (written instanceof Once once) {
            Locked locked = Locked.Literal.of(once.value())
                    .withMaxWait(once.maxWait())
                    .withGuardsDatabase(once.guardsDatabase());
            return Stream.of(new Binding(locked, Once.class, once));
        }
        return brought(written, container, new HashSet<>())
                .map(locked -> new Binding(locked, written.annotationType(), null));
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
