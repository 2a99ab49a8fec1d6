package dev.cdilock.internal.cdi.plan;

import dev.cdilock.internal.config.SettingSource;
import dev.cdilock.internal.name.NamedBeans;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Optional;

/**
 * All that planning asks of a container. It uses no {@code BeanManager}, since Quarkus has none while it builds an
 * application, and only a part of one afterwards.
 */
public interface Container {
    /** Returns the annotations of a class that the container did not announce. */
    AnnotatedClass annotationsOf(Class<?> type);

    /** Returns the annotations that a stereotype or an interceptor binding brings; none for any other annotation. */
    Collection<Annotation> definitionOf(Class<? extends Annotation> annotation);

    /** Returns the beans that templates can name. A running container can use {@code ContextBeans}. */
    NamedBeans namedBeans();

    /** Returns where settings and overrides are written; nothing in a build, which does not know them yet. */
    Optional<SettingSource> settings();

    /** Tells whether a bean's call of its own method is intercepted. */
    default boolean interceptsCallsOnThis() {
        return false;
    }

    /** Tells whether a method is intercepted when its own bean calls it through an injected reference. */
    default boolean interceptsSelfInjected(AnnotatedClass bean, Method method) {
        return true;
    }

    /** Tells whether a lock can be held for as long as a returned Mutiny {@code Uni} runs. */
    default boolean followsUnis() {
        return false;
    }
}
