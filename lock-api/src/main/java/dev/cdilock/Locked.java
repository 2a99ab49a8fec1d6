package dev.cdilock;

import jakarta.enterprise.util.Nonbinding;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a bean method under a lock that every JVM on the same Redis respects.
 *
 * <p>The lock is taken before the method's own transaction begins. It is held until the transaction that the body ran
 * in has ended, and until a returned {@code CompletionStage} has ended. A call that does not get the lock throws a
 * {@link LockException} and the body does not run. A lost lease rolls the transaction back.
 *
 * <p>A method's annotation replaces its class's entirely. Durations are written {@code "0"}, {@code "300ms"},
 * {@code "2s"}, {@code "10m"} or {@code "PT2S"}.
 */
@InterceptorBinding
@Inherited
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Locked {
    /**
     * Name templates, such as {@code "dish:{dishId}"}, {@code "{0}"} or {@code "{order.dishIds}"}. Several names are
     * taken all or nothing. With none, there is one lock per method, or per class when a class is annotated.
     */
    @Nonbinding
    String[] value() default {};

    /** How long to wait for the lock. The default is the setting {@code cdilock.max-wait}, 10 s unless set. */
    @Nonbinding
    String maxWait() default "";

    /**
     * How long the lock outlives a holder that died; a live holder renews it every third of this. The default is the
     * setting {@code cdilock.lease}, 10 s unless set.
     */
    @Nonbinding
    String lease() default "";

    /** Renewal stops and the lease is lost this long after the grant. The default is never. */
    @Nonbinding
    String maxHold() default "";

    /** Others stay out this long after the grant, even if the method is done or its JVM has died. */
    @Nonbinding
    String minHold() default "";

    /**
     * Returns normally without running the body when this lock is busy. For {@code void} and {@code Optional} methods;
     * {@link #maxWait} then defaults to 0.
     */
    @Nonbinding
    boolean skipIfBusy() default false;

    /** Interrupts the calling thread if the lease is lost while the body runs. */
    @Nonbinding
    boolean interruptOnLoss() default false;

    /** Takes a read lock: many shared holders, or one exclusive. */
    @Nonbinding
    boolean shared() default false;

    /** How many holders may be inside at once. Where callers disagree, the smallest number rules. */
    @Nonbinding
    int permits() default 1;

    /** How many of the {@link #permits} this call takes, all at once. Smaller requests cannot starve it. */
    @Nonbinding
    int take() default 1;

    /** Serves callers in their order of arrival, whichever node they are on. */
    @Nonbinding
    boolean fair() default false;

    /**
     * Has the database refuse the transactions of a holder that has been overtaken, however long it paused. It covers
     * the transaction that the body runs in, and each that the container begins inside the body on its thread. It needs
     * JTA, a {@link LockFence} data source and the table {@code cdilock_fence}, and is not for shared locks, permits or
     * asynchronous methods.
     */
    @Nonbinding
    boolean fenced() default false;
}
