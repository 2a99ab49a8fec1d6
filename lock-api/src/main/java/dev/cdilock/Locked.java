package dev.cdilock;

import jakarta.enterprise.util.AnnotationLiteral;
import jakarta.enterprise.util.Nonbinding;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Runs a bean method under a lock that every JVM on the same Redis respects.
 *
 * <p>The lock is taken before the method's own transaction begins. It is held until the transaction that the body ran
 * in has ended, and until a returned {@code CompletionStage} has ended. A call that does not get the lock throws a
 * {@link LockException} and the body does not run. A lost lease rolls the transaction back.
 *
 * <p>A method with no annotation of its own has that of the method or interface that it overrides. A bean whose own code
 * calls a locked method on {@code this}, without holding that lock, fails the deployment.
 *
 * <p>A method's annotation replaces its class's entirely. Durations are written {@code "0"}, {@code "300ms"},
 * {@code "2s"}, {@code "10m"} or {@code "PT2S"}. Templates and durations may take a setting, as in
 * <code>"${seat.wait:3s}"</code>. An operator can override durations and {@link #permits} with a key such as
 * {@code com.shop.Seats/book/Locked/maxWait}.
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
     * <code>"{&#64;tenant.id}"</code> reads the bean named {@code tenant} at each call.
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

    /**
     * Returns normally without running the body when Redis cannot grant this lock, and logs and counts that. For
     * {@code void} and {@code Optional} methods. A firing of a repeating EJB timer is skipped without it.
     */
    @Nonbinding
    boolean skipIfUnavailable() default false;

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
     * Whether an exclusive lock guards the database in each transaction that it joins. What the transaction had loaded
     * is then refreshed, and the database refuses the commit of a holder that has been overtaken. Say false for a lock
     * that guards something else.
     */
    @Nonbinding
    boolean guardsDatabase() default true;

    /**
     * Insists on {@linkplain #guardsDatabase guarding the database}: the deployment fails if there is no JTA or no data
     * source, or if the lock is shared, has permits or is on an asynchronous method.
     */
    @Nonbinding
    boolean fenced() default false;

    /**
     * An immutable {@code @Locked} for a CDI extension to add: {@code Locked.Literal.of("dish:{0}").withMaxWait("2s")}.
     * Unlike a literal of your own, it has every member that later releases add.
     */
    // AnnotationLiteral has equals and hashCode, and the map is immutable.
    @SuppressWarnings({"BadAnnotationImplementation", "ImmutableAnnotationChecker"})
    final class Literal extends AnnotationLiteral<Locked> implements Locked {
        /** {@code @Locked} with no member given. */
        public static final Literal INSTANCE = of();

        private static final long serialVersionUID = 1L;

        private final Map<String, Object> given;

        private Literal(Map<String, Object> given) {
            this.given = Map.copyOf(given);
        }

        /** Returns {@code @Locked} with these name templates. */
        public static Literal of(String... value) {
            return new Literal(Map.of("value", List.of(value)));
        }

        /** Returns a copy with this {@link Locked#maxWait}. */
        public Literal withMaxWait(String maxWait) {
            return with("maxWait", maxWait);
        }

        /** Returns a copy with this {@link Locked#lease}. */
        public Literal withLease(String lease) {
            return with("lease", lease);
        }

        /** Returns a copy with this {@link Locked#maxHold}. */
        public Literal withMaxHold(String maxHold) {
            return with("maxHold", maxHold);
        }

        /** Returns a copy with this {@link Locked#minHold}. */
        public Literal withMinHold(String minHold) {
            return with("minHold", minHold);
        }

        /** Returns a copy with this {@link Locked#skipIfBusy}. */
        public Literal withSkipIfBusy(boolean skipIfBusy) {
            return with("skipIfBusy", skipIfBusy);
        }

        /** Returns a copy with this {@link Locked#skipIfUnavailable}. */
        public Literal withSkipIfUnavailable(boolean skipIfUnavailable) {
            return with("skipIfUnavailable", skipIfUnavailable);
        }

        /** Returns a copy with this {@link Locked#interruptOnLoss}. */
        public Literal withInterruptOnLoss(boolean interruptOnLoss) {
            return with("interruptOnLoss", interruptOnLoss);
        }

        /** Returns a copy with this {@link Locked#shared}. */
        public Literal withShared(boolean shared) {
            return with("shared", shared);
        }

        /** Returns a copy with this {@link Locked#permits}. */
        public Literal withPermits(int permits) {
            return with("permits", permits);
        }

        /** Returns a copy with this {@link Locked#take}. */
        public Literal withTake(int take) {
            return with("take", take);
        }

        /** Returns a copy with this {@link Locked#fair}. */
        public Literal withFair(boolean fair) {
            return with("fair", fair);
        }

        /** Returns a copy with this {@link Locked#guardsDatabase}. */
        public Literal withGuardsDatabase(boolean guardsDatabase) {
            return with("guardsDatabase", guardsDatabase);
        }

        /** Returns a copy with this {@link Locked#fenced}. */
        public Literal withFenced(boolean fenced) {
            return with("fenced", fenced);
        }

        @Override
        public String[] value() {
            return ((List<?>) given.getOrDefault("value", List.of()))
                    .stream().map(String.class::cast).toArray(String[]::new);
        }

        @Override
        public String maxWait() {
            return (String) given.getOrDefault("maxWait", "");
        }

        @Override
        public String lease() {
            return (String) given.getOrDefault("lease", "");
        }

        @Override
        public String maxHold() {
            return (String) given.getOrDefault("maxHold", "");
        }

        @Override
        public String minHold() {
            return (String) given.getOrDefault("minHold", "");
        }

        @Override
        public boolean skipIfBusy() {
            return (boolean) given.getOrDefault("skipIfBusy", false);
        }

        @Override
        public boolean skipIfUnavailable() {
            return (boolean) given.getOrDefault("skipIfUnavailable", false);
        }

        @Override
        public boolean interruptOnLoss() {
            return (boolean) given.getOrDefault("interruptOnLoss", false);
        }

        @Override
        public boolean shared() {
            return (boolean) given.getOrDefault("shared", false);
        }

        @Override
        public int permits() {
            return (int) given.getOrDefault("permits", 1);
        }

        @Override
        public int take() {
            return (int) given.getOrDefault("take", 1);
        }

        @Override
        public boolean fair() {
            return (boolean) given.getOrDefault("fair", false);
        }

        @Override
        public boolean guardsDatabase() {
            return (boolean) given.getOrDefault("guardsDatabase", true);
        }

        @Override
        public boolean fenced() {
            return (boolean) given.getOrDefault("fenced", false);
        }

        private Literal with(String member, Object value) {
            Map<String, Object> changed = new HashMap<>(given);
            changed.put(member, Objects.requireNonNull(value, member));
            return new Literal(changed);
        }
    }
}
