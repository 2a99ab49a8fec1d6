package dev.cdilock.internal.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.store.Terms;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Removes one id from the store, and keeps trying in the background until that works or the id has expired there. One
 * call is in flight at a time, and that orders the plain fields.
 */
final class Release implements Store.HeldAnswer {
    /** A frozen store runs its backlog when it thaws, so a request that may be in it needs a clean-up for longer. */
    private static final long DOUBT = MINUTES.toNanos(10);

    final String name;
    private final Engine engine;
    private final String id;
    private final boolean tombstone;
    private final boolean unreceived;
    private final long validUntil;
    private final long giveUpAt;

    private int failures;
    private boolean repeated;
    private volatile boolean gone;
    private volatile boolean settled;
    private volatile @Nullable Thread waiting;

    Release(Engine engine, String name, String id, Terms terms, boolean doubtful, boolean unreceived, long validUntil) {
        this.engine = engine;
        this.name = name;
        this.id = id;
        this.tombstone = doubtful;
        this.unreceived = unreceived;
        this.validUntil = validUntil;
        long lasts = Math.max(terms.leaseMillis(), terms.minHoldMillis()) + 2 * Store.OFFER_MILLIS;
        giveUpAt = engine.scheduler.now() + MILLISECONDS.toNanos(lasts) + (doubtful ? DOUBT : 0);
        engine.releasing.incrementAndGet();
    }

    Outbox queue() {
        return engine.store.release(name, id, tombstone, unreceived, this);
    }

    @Override
    public void answered(boolean wasHeld) {
        // A repeat finds its own earlier work, and a slow release finds a lease that ran out after the body was done.
        gone = !wasHeld && !repeated && engine.scheduler.now() < validUntil;
        engine.releasing.decrementAndGet();
        settle();
    }

    @Override
    public void failed(Failure failure) {
        long now = engine.scheduler.now();
        repeated |= failure.mayHaveRun();
        boolean giveUp = now >= giveUpAt || (engine.isClosed() && failures > 0);
        if (++failures > 1 || giveUp) {
            settle();
        }
        if (giveUp) {
            engine.releasing.decrementAndGet();
        } else {
            engine.scheduler.at(now + Backoff.after(failures, Backoff.BACKGROUND), () -> queue().send());
        }
    }

    private void settle() {
        settled = true;
        Thread thread = waiting;
        if (thread != null) {
            LockSupport.unpark(thread);
        }
    }

    /** Waits, through interrupts, for the store's answer. Returns whether the store had lost a grant thought valid. */
    boolean awaitGone(long deadline) {
        if (!settled) {
            waiting = Thread.currentThread();
            engine.scheduler.await(() -> settled, deadline, Long.MAX_VALUE);
            waiting = null;
        }
        return gone;
    }
}
