package dev.cdilock.internal.cdi.boot;

import dev.cdilock.internal.name.NamedBeans;
import jakarta.enterprise.context.ContextNotActiveException;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.spi.Context;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.AmbiguousResolutionException;
import jakarta.enterprise.inject.IllegalProductException;
import jakarta.enterprise.inject.Specializes;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A running container's named beans. Those that its events have shown come first, because a look-up from a library in
 * an EAR's {@code lib} would not see into the EAR's modules.
 */
public final class ContextBeans implements NamedBeans {
    private final BeanManager beans;
    private final Map<String, Set<Bean<?>>> offered = new ConcurrentHashMap<>();

    public ContextBeans(BeanManager beans) {
        this.beans = beans;
    }

    public void offer(Bean<?> bean) {
        String name = bean.getName();
        if (name != null) {
            offered.computeIfAbsent(name, key -> ConcurrentHashMap.newKeySet()).add(bean);
        }
    }

    @Override
    public Optional<Named> find(String name, Class<?> user) {
        Set<Bean<?>> all = offered.get(name);
        Set<Bean<?>> candidates = all != null ? nearest(unspecialized(all), user) : beans.getBeans(name);
        if (candidates.isEmpty()) {
            return Optional.empty();
        }
        try {
            Bean<?> bean = beans.resolve(candidates);
            return Optional.of(new InContext<>(beans, bean));
        } catch (AmbiguousResolutionException e) {
            throw new IllegalArgumentException(
                    "several beans are named \"%s\": %s; rename all but one"
                            .formatted(
                                    name,
                                    candidates.stream()
                                            .map(Object::toString)
                                            .sorted()
                                            .toList()),
                    e);
        }
    }

    /** Weld's events also show a bean that a subclass has replaced. */
    private static Set<Bean<?>> unspecialized(Set<Bean<?>> all) {
        return all.stream()
                .filter(bean -> all.stream().noneMatch(other -> specializes(other.getBeanClass(), bean.getBeanClass())))
                .collect(Collectors.toSet());
    }

    private static boolean specializes(Class<?> type, Class<?> replaced) {
        return type.isAnnotationPresent(Specializes.class) && replaced.equals(type.getSuperclass());
    }

    /** Two WARs of an EAR may each have a bean of the name. A class means the one that it can see, if there is one. */
    private static Set<Bean<?>> nearest(Set<Bean<?>> all, Class<?> user) {
        Set<Bean<?>> visible =
                all.stream().filter(bean -> sees(user, bean.getBeanClass())).collect(Collectors.toSet());
        return visible.isEmpty() ? all : visible;
    }

    private static boolean sees(Class<?> user, Class<?> type) {
        try {
            return Class.forName(type.getName(), false, user.getClassLoader()) == type;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    /** Asks the context and not a client proxy, which a record or a string from a producer cannot have. */
    private record InContext<T>(BeanManager beans, Bean<T> bean) implements Named {
        @Override
        public Set<Type> types() {
            return bean.getTypes();
        }

        @Override
        public <R> R read(String part, Function<@Nullable Object, R> reader) {
            try {
                return bean.getScope() == Dependent.class ? readOnce(reader) : reader.apply(current());
            } catch (ContextNotActiveException e) {
                throw new IllegalStateException(
                        part + " cannot be read, as a scope that it needs is not active on this thread;"
                                + " activate the scope around the call, or pass the value as an argument",
                        e);
            }
        }

        private @Nullable T current() {
            Context context = beans.getContext(bean.getScope());
            T existing = context.get(bean);
            try {
                return existing != null ? existing : context.get(bean, beans.createCreationalContext(bean));
            } catch (IllegalProductException producedNull) {
                return null;
            }
        }

        private <R> R readOnce(Function<@Nullable Object, R> reader) {
            CreationalContext<T> dependents = beans.createCreationalContext(bean);
            T instance = null;
            try {
                instance = bean.create(dependents);
                return reader.apply(instance);
            } finally {
                if (instance != null) {
                    bean.destroy(instance, dependents);
                } else {
                    dependents.release();
                }
            }
        }
    }
}
