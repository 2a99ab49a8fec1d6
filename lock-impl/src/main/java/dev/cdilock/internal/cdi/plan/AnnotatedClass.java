package dev.cdilock.internal.cdi.plan;

import jakarta.enterprise.inject.spi.AnnotatedMethod;
import jakarta.enterprise.inject.spi.AnnotatedType;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A class with its annotations as the container sees them, after any changes by extensions.
 *
 * @param methods those that the container sees. Any other has its annotations as written
 */
public record AnnotatedClass(
        Class<?> javaClass, Collection<Annotation> annotations, Map<Method, Collection<Annotation>> methods) {
    public static AnnotatedClass of(AnnotatedType<?> type) {
        Map<Method, Collection<Annotation>> methods = new HashMap<>();
        for (AnnotatedMethod<?> method : type.getMethods()) {
            methods.put(method.getJavaMember(), method.getAnnotations());
        }
        return new AnnotatedClass(type.getJavaClass(), type.getAnnotations(), methods);
    }

    Collection<Annotation> annotationsOf(Method method) {
        Collection<Annotation> seen = methods.get(method);
        return seen != null ? seen : List.of(method.getAnnotations());
    }
}
