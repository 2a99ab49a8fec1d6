package dev.cdilock.internal.once;

import dev.cdilock.internal.call.LockedCall;
import dev.cdilock.internal.call.TransactionRule;
import dev.cdilock.internal.engine.Engine;
import dev.cdilock.internal.engine.Options;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One node's calls that run once, of methods and blocks alike. */
public final class OnceRule {
    private static final Duration LONGEST_MEMORY = Duration.ofDays(36_500);

    final Engine engine;
    final @Nullable TransactionRule transactionRule;

    /** The leases whose body has begun and whose mark nobody else can see yet. A re-entry asks here. */
    final Map<Lease, Progress> unmarked = new ConcurrentHashMap<>();

    record Lease(String name, long token) {}

    /** {@code transaction} is the key of the one that encloses the body, if any. */
    record Progress(boolean isInBody, @Nullable Object transaction) {}

    /** The rule for transactions is null without JTA. */
    public OnceRule(Engine engine, @Nullable TransactionRule transactionRule) {
        this.engine = engine;
        this.transactionRule = transactionRule;
    }

    /** Returns the duration, or throws an {@link IllegalArgumentException}. */
    public static Duration checked(Duration remember) {
        Objects.requireNonNull(remember, "remember");
        if (remember.compareTo(Duration.ofMillis(1)) < 0 || remember.compareTo(LONGEST_MEMORY) > 0) {
            throw new IllegalArgumentException("remember must be from 1 ms to 100 years");
        }
        return remember;
    }

    /** Throws an {@link IllegalArgumentException} unless one mark can stand for the request. */
    public static void requireMarkable(List<String> names, Options options) {
        if (names.size() != 1) {
            throw new IllegalArgumentException("What runs once has one name, not " + names.size()
                    + ": run it once for each, or put them all in one name");
        }
        if (!options.exclusive()) {
            throw new IllegalArgumentException("runOnce admits one caller, so it cannot be shared or have permits");
        }
    }

    /** Starts on a call that has its lock. With {@code joins} false, it leaves the thread's transaction alone. */
    public OnceCall start(LockedCall call, Duration remember, boolean guardsDatabase, boolean joins) {
        return new OnceCall(this, call, remember, guardsDatabase, joins);
    }
}
