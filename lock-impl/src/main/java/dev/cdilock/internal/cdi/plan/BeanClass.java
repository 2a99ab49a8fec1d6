package dev.cdilock.internal.cdi.plan;

import dev.cdilock.internal.config.Overrides;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A bean class and the {@code @Locked} annotations that are in force on it. The checks at deployment and the plans of
 * calls both read them here, so the two cannot disagree.
 */
public final class BeanClass {
    public static final Set<String> SESSION_BEANS =
            Set.of("jakarta.ejb.Stateless", "jakarta.ejb.Stateful", "jakarta.ejb.Singleton");

    private final AnnotatedClass type;
    private final Container container;
    private final Hierarchy hierarchy;
    private final LockSources sources;

    BeanClass(AnnotatedClass type, Container container) {
        this.type = type;
        this.container = container;
        hierarchy = new Hierarchy(type.javaClass());
        sources = new LockSources(type, container, hierarchy);
    }

    Class<?> javaClass() {
        return type.javaClass();
    }

    Container container() {
        return container;
    }

    Hierarchy hierarchy() {
        return hierarchy;
    }

    AnnotatedClass annotated() {
        return type;
    }

    LockSources sources() {
        return sources;
    }

    /** Returns where a locked method has its annotation from. */
    LockSource source(Method method) {
        return sources.of(method).get(0);
    }

    /** Says which keys override the method's annotation. */
    Overrides.Target overrideTarget(Method method) {
        LockSource source = source(method);
        List<String> classes = Stream.of(javaClass(), method.getDeclaringClass(), source.carrier())
                .map(Class::getName)
                .distinct()
                .toList();
        return new Overrides.Target(classes, method.getName(), source.onType());
    }

    /** Annotations are given by name, since most are from APIs that may be absent. */
    boolean classHas(String annotation) {
        return anyNamed(type.annotations(), Set.of(annotation));
    }

    boolean methodHasAny(Method method, Set<String> annotations) {
        return anyNamed(type.annotationsOf(method), annotations);
    }

    boolean anyMethodHas(Class<? extends Annotation> annotation) {
        return type.methods().values().stream().flatMap(Collection::stream).anyMatch(annotation::isInstance);
    }

    boolean methodOrClassHas(Method method, String annotation) {
        return methodHasAny(method, Set.of(annotation)) || classHas(annotation);
    }

    private static boolean anyNamed(Collection<Annotation> annotations, Set<String> names) {
        return annotations.stream()
                .anyMatch(
                        annotation -> names.contains(annotation.annotationType().getName()));
    }
}
