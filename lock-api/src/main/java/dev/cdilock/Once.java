package dev.cdilock;

import jakarta.enterprise.util.Nonbinding;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a bean method once for each name, however often and on whichever JVM it is called. The call takes the name's
 * exclusive lock, skips the body if the name is marked done, and otherwise runs it and marks it.
 *
 * <p>Work in the one transaction that encloses the body happens exactly once, whatever Redis does, since the mark is a
 * row in that transaction. With no such transaction the mark follows the body, in the database if one is guarded and else
 * in Redis. The work then happens at least once, and twice only after a crash, a lost lease or a data loss.
 *
 * <p>A body that throws leaves no mark and rolls its transaction back, even for a checked exception. The next call runs
 * it. For a repeating timer the failure is logged and not thrown, since a server may delete a timer that throws.
 *
 * <p>The method returns {@code void} or an {@code Optional}, which is empty if it skips. Templates, inheritance and
 * transactions follow the rules of {@link Locked}. A method cannot have both, not even through its class. Nor can it have
 * {@code @Retry} or {@code @Fallback}, which belong on its caller.
 */
@Locked
@InterceptorBinding
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Once {
    /** A template for one name, such as <code>"payment:{event.id}"</code>. */
    @Nonbinding
    String value();

    /** For how long the name stays marked. After that a call runs the body again. */
    @Nonbinding
    String remember() default "7d";

    /** How long to wait for a copy that is running. The default is the setting {@code cdilock.max-wait}. */
    @Nonbinding
    String maxWait() default "";

    /** With false the lock fences no transaction, and the mark is in Redis. */
    @Nonbinding
    boolean guardsDatabase() default true;
}
