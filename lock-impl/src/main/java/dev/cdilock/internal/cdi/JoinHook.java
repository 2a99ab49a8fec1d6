package dev.cdilock.internal.cdi;

import dev.cdilock.internal.cdi.boot.RequestMark;
import dev.cdilock.internal.cdi.plan.BeanClass;
import dev.cdilock.internal.config.OptionalApi;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import java.util.List;

/** Adds to a container with CDI Full what lets leases join the transactions that begin inside their bodies. */
final class JoinHook {

    private JoinHook() {}

    static List<Class<?>> beanClasses() {
        return OptionalApi.isPresent("jakarta.transaction.Transactional")
                ? List.of(
                        JoinInterceptor.OnRequired.class,
                        JoinInterceptor.OnRequiresNew.class,
                        JoinInterceptor.OnEjb.class,
                        ContainerTransactions.class,
                        RequestMark.class)
                : List.of();
    }

    /** An EJB's transactions have no interceptor binding. */
    static void markIfEjb(ProcessAnnotatedType<?> event) {
        if (event.getAnnotatedType().getAnnotations().stream()
                .anyMatch(annotation -> BeanClass.SESSION_BEANS.contains(
                        annotation.annotationType().getName()))) {
            event.configureAnnotatedType().add(new SessionBean.Literal());
        }
    }
}
