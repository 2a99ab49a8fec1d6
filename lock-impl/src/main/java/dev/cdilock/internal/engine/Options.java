package dev.cdilock.internal.engine;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.store.Terms;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A request's options, for the annotation and the programmatic API alike. A null duration is "not given".
 *
 * @param template what monitoring groups this request under
 * @param method who asks, for people who look at the lock
 * @param body the class of a block's lambda, if a {@link BlockListener} wants it
 */
public record Options(
        String template,
        String method,
        @Nullable Duration maxWait,
        @Nullable Duration lease,
        @Nullable Duration maxHold,
        Duration minHold,
        boolean interrupts,
        boolean isShared,
        int permits,
        int take,
        boolean isFair,
        @Nullable Class<?> body) {
    public static final Duration LONGEST = Duration.ofDays(365);

    /** The template and the method of a candidate for leader. */
    public static final String LEADER = "lead()";

    /** The template and the method of any other call through {@code Locks}. */
    public static final String PROGRAMMATIC = "programmatic";

    public static final Options DEFAULTS =
            new Options(PROGRAMMATIC, PROGRAMMATIC, null, null, null, Duration.ZERO, false, false, 1, 1, false, null);

    public Options {
        requireRange("maxWait", maxWait, 0);
        requireRange("lease", lease, 100);
        requireRange("maxHold", maxHold, 1);
        requireRange("minHold", minHold, 0);
        require(permits >= 1, "permits must be 1 or more");
        require(take >= 1, "take must be 1 or more");
        require(!isShared || permits == 1, "shared admits any number of holders, so it cannot have permits: drop one");
        require(!isShared || minHold.isZero(), "minHold would not keep other shared holders out: drop one");
        require(maxHold == null || minHold.compareTo(maxHold) <= 0, "minHold must not be longer than maxHold");
    }

    public Options origin(String template, String method) {
        return new Options(
                template, method, maxWait, lease, maxHold, minHold, interrupts, isShared, permits, take, isFair, body);
    }

    public Options body(Class<?> body) {
        return new Options(
                template, method, maxWait, lease, maxHold, minHold, interrupts, isShared, permits, take, isFair, body);
    }

    public Options maxWait(Duration maxWait) {
        return new Options(
                template, method, maxWait, lease, maxHold, minHold, interrupts, isShared, permits, take, isFair, body);
    }

    public Options lease(Duration lease) {
        return new Options(
                template, method, maxWait, lease, maxHold, minHold, interrupts, isShared, permits, take, isFair, body);
    }

    public Options maxHold(Duration maxHold) {
        return new Options(
                template, method, maxWait, lease, maxHold, minHold, interrupts, isShared, permits, take, isFair, body);
    }

    public Options minHold(Duration minHold) {
        return new Options(
                template, method, maxWait, lease, maxHold, minHold, interrupts, isShared, permits, take, isFair, body);
    }

    public Options interruptOnLoss() {
        return new Options(
                template, method, maxWait, lease, maxHold, minHold, true, isShared, permits, take, isFair, body);
    }

    public Options shared() {
        return new Options(
                template, method, maxWait, lease, maxHold, minHold, interrupts, true, permits, take, isFair, body);
    }

    public Options permits(int permits) {
        return new Options(
                template, method, maxWait, lease, maxHold, minHold, interrupts, isShared, permits, take, isFair, body);
    }

    public Options take(int take) {
        return new Options(
                template, method, maxWait, lease, maxHold, minHold, interrupts, isShared, permits, take, isFair, body);
    }

    /** The constructor cannot check this, since a request may give {@code take} before {@code permits}. */
    public Options requireEnoughPermits() {
        if (take > permits) {
            throw new IllegalArgumentException("take is " + take + ", so it needs permits of " + take + " or more");
        }
        return this;
    }

    public Options fair() {
        return new Options(
                template, method, maxWait, lease, maxHold, minHold, interrupts, isShared, permits, take, true, body);
    }

    public boolean exclusive() {
        return !isShared && permits == 1;
    }

    /** Throws if the options do not go together, or strict recovery could not wait out the lease. */
    public Terms terms(LockSettings settings) {
        requireEnoughPermits();
        long leaseMillis = (lease != null ? lease : settings.lease()).toMillis();
        if (settings.strictRecovery() && leaseMillis > settings.recoveryWindow().toMillis()) {
            throw new IllegalArgumentException("With cdilock.strict-recovery, a lease of " + leaseMillis
                    + " ms is too long for a cdilock.recovery-window of "
                    + settings.recoveryWindow().toMillis()
                    + " ms: shorten the lease, or lengthen the window on every node");
        }
        return new Terms(isShared ? Terms.SHARED : permits, take, leaseMillis, minHold.toMillis());
    }

    private static void requireRange(String option, @Nullable Duration value, long leastMillis) {
        if (value != null && (value.compareTo(Duration.ofMillis(leastMillis)) < 0 || value.compareTo(LONGEST) > 0)) {
            throw new IllegalArgumentException(option + " must be from " + leastMillis + " ms to 365 days");
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
