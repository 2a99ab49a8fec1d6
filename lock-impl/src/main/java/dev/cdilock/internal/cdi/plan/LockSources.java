package dev.cdilock.internal.cdi.plan;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds where a method's {@code @Locked} comes from. Its own wins. Otherwise it has that of its class, and those of the
 * methods and interfaces that it overrides, less any that a lower type, or a method of the same type, has replaced.
 */
public final class LockSources {
    private final AnnotatedClass type;
    private final Container container;
    private final Hierarchy hierarchy;
    private final List<Binding> classBindings;

    /** A decorator has the interface of a bean whose lock is taken around it. */
    private final boolean inherits;

    LockSources(AnnotatedClass type, Container container, Hierarchy hierarchy) {
        this.type = type;
        this.container = container;
        this.hierarchy = hierarchy;
        classBindings = Binding.among(type.annotations(), container);
        inherits = type.annotations().stream()
                .map(annotation -> annotation.annotationType().getName())
                .noneMatch(List.of("jakarta.decorator.Decorator", "jakarta.interceptor.Interceptor")::contains);
    }

    /** Returns the methods of a class that a container intercepts only if they are given {@link InheritsLock}. */
    public static List<Method> methodsToMark(AnnotatedClass type, Container container) {
        try {
            BeanClass bean = new BeanClass(type, container);
            return bean.sources().hasAny() ? new Placement(bean, new Findings()).inheritingMethods() : List.of();
        } catch (LinkageError | TypeNotPresentException cannotBeABean) {
            return List.of();
        }
    }

    /** Tells whether there is a {@code @Locked} anywhere in the hierarchy. It is cheap, and most classes have none. */
    boolean hasAny() {
        return !classBindings.isEmpty()
                || hierarchy.methods().stream()
                        .anyMatch(method -> !ownBindings(method).isEmpty()
                                || !onInterfacesWith(method).isEmpty());
    }

    List<Binding> classBindings() {
        return classBindings;
    }

    List<Binding> ownBindings(Method method) {
        return Binding.among(type.annotationsOf(method), container);
    }

    /** If there are several, they have to agree. */
    List<LockSource> of(Method method) {
        List<LockSource> own = onMethod(method);
        if (!own.isEmpty()) {
            return own;
        }
        List<LockSource> all = fromAbove(method);
        return all.stream()
                .filter(source -> all.stream().noneMatch(other -> replaces(other, source)))
                .toList();
    }

    /** Tells whether a {@code @Once} and a {@code @Locked} both concern the method. Neither may replace the other. */
    boolean mixesOnceAndLocked(Method method) {
        return Stream.concat(onMethod(method).stream(), fromAbove(method).stream())
                        .map(source -> source.binding().isOnce())
                        .distinct()
                        .count()
                > 1;
    }

    private List<LockSource> fromAbove(Method method) {
        List<LockSource> all = new ArrayList<>();
        classBindings.forEach(binding -> all.add(new LockSource(binding, carrierOf(binding), method, true)));
        for (Method overridden : inherits ? hierarchy.overriddenBy(method) : List.<Method>of()) {
            all.addAll(onMethod(overridden));
            all.addAll(onInterfacesWith(overridden));
        }
        if (inherits) {
            all.addAll(onInterfacesWith(method));
        }
        return all;
    }

    private static boolean replaces(LockSource lower, LockSource upper) {
        if (lower.carrier() == upper.carrier()) {
            return upper.onType() && !lower.onType();
        }
        return upper.carrier().isAssignableFrom(lower.carrier()) && (upper.onType() || !lower.onType());
    }

    private List<LockSource> onMethod(Method method) {
        return ownBindings(method).stream()
                .map(binding -> new LockSource(binding, method.getDeclaringClass(), method, false))
                .toList();
    }

    /** An interface's annotation covers the methods that it declares and those that it inherits. */
    private List<LockSource> onInterfacesWith(Method method) {
        Class<?> declaring = method.getDeclaringClass();
        if (!declaring.isInterface() || !Hierarchy.isVirtual(method)) {
            return List.of();
        }
        return hierarchy.types().stream()
                .filter(each -> each.isInterface() && declaring.isAssignableFrom(each))
                .flatMap(each -> Binding.among(List.of(each.getAnnotations()), container).stream()
                        .map(binding -> new LockSource(binding, each, method, true)))
                .toList();
    }

    private Class<?> carrierOf(Binding binding) {
        return hierarchy.types().stream()
                .filter(each -> !each.isInterface() && each.getDeclaredAnnotation(binding.written()) != null)
                .findFirst()
                .orElse(type.javaClass());
    }
}
