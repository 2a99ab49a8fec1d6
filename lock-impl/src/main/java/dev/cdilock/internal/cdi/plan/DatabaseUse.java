package dev.cdilock.internal.cdi.plan;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a locked method has to do with the database.
 *
 * @param insists whether it is {@code fenced}
 * @param isTransactional whether its own annotations say that it always runs in a transaction
 * @param keepsMarks whether it is {@code @Once} and guards the database
 */
public record DatabaseUse(boolean guards, boolean insists, boolean isTransactional, boolean keepsMarks) {
    private static final String TRANSACTIONAL = "jakarta.transaction.Transactional";
    private static final Set<String> ALWAYS = Set.of("REQUIRED", "REQUIRES_NEW", "MANDATORY");

    static DatabaseUse of(BeanClass bean, Method method, boolean guards, boolean insists) {
        return new DatabaseUse(
                guards,
                insists,
                ALWAYS.contains(transactionType(bean, method)),
                guards && bean.source(method).binding().isOnce());
    }

    private static String transactionType(BeanClass bean, Method method) {
        if (bean.methodOrClassHas(method, TRANSACTIONAL)) {
            return valueOf(TRANSACTIONAL, method, bean.javaClass()).orElse("REQUIRED");
        }
        boolean isEjb = Stream.of("Stateless", "Stateful", "Singleton", "MessageDriven")
                .anyMatch(kind -> bean.classHas("jakarta.ejb." + kind));
        return isEjb
                        && !valueOf("jakarta.ejb.TransactionManagement", bean.javaClass())
                                .equals(Optional.of("BEAN"))
                ? valueOf("jakarta.ejb.TransactionAttribute", method, method.getDeclaringClass())
                        .orElse("REQUIRED")
                : "NONE";
    }

    /** By name, since these APIs may be absent. */
    private static Optional<String> valueOf(String annotation, AnnotatedElement... places) {
        return Stream.of(places)
                .flatMap(place -> Stream.of(place.getAnnotations()))
                .filter(each -> each.annotationType().getName().equals(annotation))
                .findFirst()
                .map(DatabaseUse::valueOf);
    }

    private static String valueOf(Annotation annotation) {
        try {
            return String.valueOf(annotation.annotationType().getMethod("value").invoke(annotation));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(annotation + " has no value", e);
        }
    }
}
