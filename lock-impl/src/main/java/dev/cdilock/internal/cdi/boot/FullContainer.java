package dev.cdilock.internal.cdi.boot;

import dev.cdilock.internal.cdi.plan.AnnotatedClass;
import dev.cdilock.internal.cdi.plan.Container;
import dev.cdilock.internal.config.SettingSource;
import dev.cdilock.internal.name.NamedBeans;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Singleton;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A container with CDI Full, whose {@code BeanManager} has all the answers. */
public record FullContainer(BeanManager beans, NamedBeans namedBeans) implements Container {
    @Override
    public Optional<SettingSource> settings() {
        return Optional.of(SettingSource.ofContainer());
    }

    @Override
    public AnnotatedClass annotationsOf(Class<?> type) {
        return AnnotatedClass.of(beans.createAnnotatedType(type));
    }

    /**
     * Weld takes any call into the bean that it is running for a call on {@code this}. Only a client proxy tells it
     * otherwise, and only for a method that is public throughout. A dependent bean or an EJB is reached another way.
     */
    @Override
    public boolean interceptsSelfInjected(AnnotatedClass bean, Method method) {
        if (!beans.getClass().getName().startsWith("org.jboss.weld.")) {
            return true;
        }
        boolean isPublic = Modifier.isPublic(method.getModifiers())
                && Stream.concat(Stream.of(method.getReturnType()), Stream.of(method.getParameterTypes()))
                        .allMatch(type -> Modifier.isPublic(type.getModifiers()));
        return bean.annotations().stream()
                .flatMap(written -> Stream.concat(Stream.of(written), definitionOf(written.annotationType()).stream()))
                .map(Annotation::annotationType)
                .noneMatch(scope -> scope == Singleton.class || (!isPublic && beans.isNormalScope(scope)));
    }

    @Override
    public Collection<Annotation> definitionOf(Class<? extends Annotation> annotation) {
        if (beans.isStereotype(annotation)) {
            return beans.getStereotypeDefinition(annotation);
        }
        return beans.isInterceptorBinding(annotation) ? beans.getInterceptorBindingDefinition(annotation) : Set.of();
    }
}
