package dev.cdilock.internal.quarkus;

import dev.cdilock.Locked;
import dev.cdilock.internal.cdi.plan.AnnotatedClass;
import dev.cdilock.internal.cdi.plan.Container;
import dev.cdilock.internal.config.SettingSource;
import dev.cdilock.internal.name.NamedBeans;
import jakarta.enterprise.inject.Stereotype;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Quarkus as the planner sees it, in the build and again at the start: reflection, and what extensions changed. */
public record QuarkusContainer(AnnotationChanges changes, NamedBeans namedBeans, Optional<SettingSource> settings)
        implements Container {
    @Override
    public AnnotatedClass annotationsOf(Class<?> type) {
        Map<Method, Collection<Annotation>> methods = new HashMap<>();
        Collection<Annotation> onClass = changes.apply(type.getName(), type.getAnnotations());
        // Quarkus intercepts a default method only for a binding of the bean's class.
        boolean seesDefaults = onClass.stream().anyMatch(this::bringsLock);
        Stream.concat(
                        Stream.<Class<?>>iterate(type, each -> each != null, Class::getSuperclass)
                                .flatMap(each -> Stream.of(each.getDeclaredMethods())),
                        Stream.of(type.getMethods()).filter(method -> seesDefaults && method.isDefault()))
                .forEach(method ->
                        methods.put(method, changes.apply(AnnotationChanges.placeOf(method), method.getAnnotations())));
        return new AnnotatedClass(type, onClass, methods);
    }

    private boolean bringsLock(Annotation annotation) {
        return annotation instanceof Locked
                || definitionOf(annotation.annotationType()).stream().anyMatch(Locked.class::isInstance);
    }

    @Override
    public Collection<Annotation> definitionOf(Class<? extends Annotation> annotation) {
        return annotation.isAnnotationPresent(Stereotype.class)
                        || annotation.isAnnotationPresent(InterceptorBinding.class)
                ? List.of(annotation.getAnnotations())
                : List.of();
    }

    @Override
    public boolean interceptsCallsOnThis() {
        return true;
    }

    @Override
    public boolean followsUnis() {
        return true;
    }

    /** Loads the application's classes of these names, and initialises none. */
    public List<AnnotatedClass> classes(List<String> names) {
        return names.stream().map(name -> annotationsOf(load(name))).toList();
    }

    private static Class<?> load(String name) {
        try {
            return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
        } catch (ClassNotFoundException e) {
            throw new TypeNotPresentException(name, e);
        }
    }
}
