package dev.cdilock.internal.cdi;

import jakarta.enterprise.util.AnnotationLiteral;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The binding that the extension puts on each session EJB, for {@link JoinInterceptor.OnEjb}. */
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface SessionBean {
    @SuppressWarnings("BadAnnotationImplementation") // AnnotationLiteral has equals and hashCode.
    final class Literal extends AnnotationLiteral<SessionBean> implements SessionBean {
        private static final long serialVersionUID = 1L;
    }
}
