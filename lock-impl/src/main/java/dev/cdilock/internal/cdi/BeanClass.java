package dev.cdilock.internal.cdi;

import jakarta.enterprise.inject.spi.AnnotatedMethod;
import jakarta.enterprise.inject.spi.AnnotatedType;
import jakarta.enterprise.inject.spi.BeanManager;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A bean class with its annotations as the container sees them, after any changes by extensions. The checks at
 * deployment and the plans of calls both read them here, so the two cannot disagree.
 */
final class BeanClass {
    private final AnnotatedType<?> type;
    private final BeanManager beans;
    private final Hierarchy hierarchy;
    private final Map<Method, Collection<Annotation>> methodAnnotations = new HashMap<>();
    private final List<Binding> classBindings;

    BeanClass(AnnotatedType<?> type, BeanManager beans) {
        this.type = type;
        this.beans = beans;
        hierarchy = new Hierarchy(type.getJavaClass());
        for (AnnotatedMethod<?> method : type.getMethods()) {
            methodAnnotations.put(method.getJavaMember(), method.getAnnotations());
        }
        classBindings = Binding.among(type.getAnnotations(), beans);
    }

    Class<?> javaClass() {
        return type.getJavaClass();
    }

    Hierarchy hierarchy() {
        return hierarchy;
    }

    List<Binding> classBindings() {
        return classBindings;
    }

    List<Binding> ownBindings(Method method) {
        return Binding.among(annotations(method), beans);
    }

    /** A method's annotation replaces its class's entirely. */
    List<Binding> bindings(Method method) {
        List<Binding> own = ownBindings(method);
        return own.isEmpty() ? classBindings : own;
    }

    /** Names the class that carries the annotation, not the bean class, so that subclasses share the lock. */
    String defaultName(Method method) {
        if (!ownBindings(method).isEmpty()) {
            return method.getDeclaringClass().getName() + "#" + method.getName();
        }
        Class<? extends Annotation> written = classBindings.get(0).written();
        return hierarchy.types().stream()
                .filter(carrier -> !carrier.isInterface() && carrier.getDeclaredAnnotation(written) != null)
                .findFirst()
                .orElse(javaClass())
                .getName();
    }

    /** Annotations are given by name, since most are from APIs that may be absent. */
    boolean classHas(String annotation) {
        return anyNamed(type.getAnnotations(), Set.of(annotation));
    }

    boolean methodHasAny(Method method, Set<String> annotations) {
        return anyNamed(annotations(method), annotations);
    }

    boolean methodOrClassHas(Method method, String annotation) {
        return methodHasAny(method, Set.of(annotation)) || classHas(annotation);
    }

    private Collection<Annotation> annotations(Method method) {
        Collection<Annotation> seen = methodAnnotations.get(method);
        return seen != null ? seen : List.of(method.getAnnotations());
    }

    private static boolean anyNamed(Collection<Annotation> annotations, Set<String> names) {
        return annotations.stream()
                .anyMatch(
                        annotation -> names.contains(annotation.annotationType().getName()));
    }
}
