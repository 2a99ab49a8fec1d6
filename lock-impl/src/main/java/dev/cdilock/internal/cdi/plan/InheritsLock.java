package dev.cdilock.internal.cdi.plan;

import dev.cdilock.Locked;
import jakarta.enterprise.util.AnnotationLiteral;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The binding that the library puts on a method whose {@code @Locked} is on an interface or an overridden method, where
 * a container does not look. It only gets the method intercepted. {@link LockSources} says under which lock.
 */
@Locked
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface InheritsLock {
    @SuppressWarnings("BadAnnotationImplementation") // AnnotationLiteral has equals and hashCode.
    final class Literal extends AnnotationLiteral<InheritsLock> implements InheritsLock {
        private static final long serialVersionUID = 1L;
    }
}
