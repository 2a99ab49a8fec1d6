package dev.cdilock.internal.engine.lock;

import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Outage;
import dev.cdilock.internal.store.Store;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tells which calls have waited for a primary that is away as long as {@code max-outage-wait} allows. */
final class Outages {
    static final long PERIOD = TimeUnit.MILLISECONDS.toNanos(100);

    /** A connection that drops and is made again at once is no outage. */
    private static final long BLIP = 3 * PERIOD;

    private static final long NEVER = Long.MAX_VALUE;

    private final Store store;
    private final long longestWait;

    /** @param longestWait null if calls wait for their own {@code maxWait} */
    Outages(Store store, @Nullable Duration longestWait) {
        this.store = store;
        this.longestWait = longestWait == null ? NEVER : longestWait.toNanos();
    }

    boolean endWaits() {
        return longestWait != NEVER;
    }

    /** Returns the outage that ends the wait of a call which began then, if there is one. */
    @Nullable
    Failure ending(String name, long calledAt, long now) {
        Outage outage = now - calledAt < longestWait || store.isReachable() ? null : store.outage(name);
        return outage != null && now - outage.since() - BLIP >= longestWait ? outage.failure() : null;
    }
}
