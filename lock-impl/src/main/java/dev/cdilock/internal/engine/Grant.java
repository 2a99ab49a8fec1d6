package dev.cdilock.internal.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cdilock.LockLostException;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.store.Terms;
import dev.cdilock.internal.store.Tokens;
import dev.cdilock.internal.time.Scheduler;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One name that the store has granted to this node, with its watchdog. Guarded by the line's monitor, except that
 * {@link #isValid} reads the clock without it.
 *
 * <p>A grant is valid, then lost or released, and never valid again: a renewal that is answered after the lease has run
 * out changes nothing. Validity counts from when a request was sent, less a margin, so it ends here before it ends in
 * the store. A lost grant stays in the store until its holder closes it or it expires, as the body may still be running.
 */
final class Grant implements Store.HeldAnswer {
    /** An offer is claimed by a renewal after this long. A quick body is done by then, and saves the call. */
    static final long CLAIM_DELAY = MILLISECONDS.toNanos(20);

    /** Local hand-offs end after this long or this many, so that other nodes get their turn. */
    private static final long BURST = MILLISECONDS.toNanos(20);

    private static final int BURST_HAND_OFFS = 64;
    private static final long NEVER = Long.MAX_VALUE;
    private static final long OVER = Long.MIN_VALUE;

    final Line line;
    final String id;
    private final Contender contender;
    private final Terms terms;
    private final long tokenBase;
    private final boolean doubtful;
    private final long grantedAt;

    /** The holds of the present owner: the first, and its re-entries. */
    private final List<Hold> holds = new ArrayList<>(1);

    private volatile long validUntil;
    private long limit = NEVER;
    private long sentAt;
    private long wakeAt;
    private int handOffs;
    private int failures;
    private boolean renewing;
    private boolean received;
    private String method = "";
    private @Nullable String loss;
    private @Nullable Failure failure;
    private Scheduler.@Nullable Timer timer;

    Grant(Contender contender, String id, Terms terms, long tokenBase, boolean doubtful, long now) {
        this.contender = contender;
        this.id = id;
        this.terms = terms;
        this.tokenBase = tokenBase;
        this.doubtful = doubtful;
        grantedAt = now;
        line = contender.line;
    }

    /** The margin covers clocks that run up to 1% apart, and the store's rounding to milliseconds. */
    static long validUntil(long sentAt, long lease) {
        return sentAt + lease - lease / 100 - MILLISECONDS.toNanos(2);
    }

    void start(long validUntil, long renewAt) {
        this.validUntil = validUntil;
        line.add(this);
        wakeAt(renewAt);
    }

    void giveTo(Waiter waiter) {
        method = waiter.options.method();
        holds.add(waiter.hold);
        waiter.accept(this, Tokens.of(tokenBase, handOffs));
    }

    boolean canPassTo(Waiter next) {
        long now = line.engine.scheduler.now();
        return handOffs < BURST_HAND_OFFS
                && now - grantedAt < BURST
                && now < validUntil
                && limit == NEVER
                && terms.minHoldMillis() == 0
                && terms.equals(next.terms);
    }

    void passTo(Waiter next) {
        handOffs++;
        giveTo(next);
    }

    boolean belongsTo(Thread thread) {
        for (int i = 0; i < holds.size(); i++) {
            if (thread.equals(holds.get(i).thread())) {
                return true;
            }
        }
        return false;
    }

    void reenter(Waiter waiter) {
        checkClock(line.engine.scheduler.now());
        int held = terms.permits();
        int wanted = waiter.terms.permits();
        if (loss != null) {
            waiter.refuse(new LockLostException(line.name, loss));
        } else if (held == Terms.EXCLUSIVE || held == wanted || (held != Terms.SHARED && held < wanted)) {
            holds.add(waiter.hold);
            waiter.accept(this, Tokens.of(tokenBase, handOffs));
        } else {
            waiter.refuse(new IllegalStateException("This thread holds " + Events.quoted(line.name) + " as "
                    + mode(held) + " and asks for it as " + mode(wanted)
                    + ", so it would wait for itself: take the stronger mode first"));
        }
    }

    private static String mode(int permits) {
        return permits == Terms.SHARED ? "shared" : permits == Terms.EXCLUSIVE ? "exclusive" : "1 of " + permits;
    }

    /** Starts the {@code maxHold} of the hold that took this grant. A re-entry's does not count. */
    void limit(Hold hold, long instant) {
        if (validUntil != OVER && holds.get(0).equals(hold)) {
            limit = instant;
            validUntil = Math.min(validUntil, instant);
            if (timer != null && instant < wakeAt) {
                wakeAt(instant);
            }
        }
    }

    List<Hold> holds() {
        return List.copyOf(holds);
    }

    /** Drops one hold. With the last, passes the grant on or returns its release, which is queued. */
    @Nullable
    Release leave(Hold hold, boolean wasReceived) {
        received |= wasReceived;
        if (!holds.remove(hold)
                || !holds.isEmpty()
                || contender.handOff(this, line.engine.scheduler.now() - hold.openedAt())) {
            return null;
        }
        Release release = new Release(line.engine, line.name, id, terms, doubtful, !received, validUntil);
        line.queued(release.queue());
        line.remove(this);
        end();
        return release;
    }

    boolean isValid() {
        Scheduler scheduler = line.engine.scheduler;
        if (scheduler.now() < validUntil) {
            return true;
        }
        // A renewal may be landing. Settle it under the monitor, so that "false" is final.
        line.update(() -> checkClock(scheduler.now()));
        return validUntil != OVER;
    }

    void checkClock(long now) {
        if (now >= limit) {
            lose("its maxHold is over");
        } else if (now >= validUntil) {
            lose("the lease ran out before Redis confirmed a renewal"
                    + (failure == null ? "" : " (" + failure.reason() + ")"));
        }
    }

    void lose(String reason) {
        if (validUntil != OVER) {
            loss = reason;
            holds.forEach(hold -> hold.lost(line.name, reason));
            end();
        }
    }

    private void end() {
        validUntil = OVER;
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
        contender.ended(this);
    }

    private void wakeAt(long instant) {
        if (timer != null) {
            timer.cancel();
        }
        wakeAt = Math.min(instant, validUntil);
        timer = line.engine.scheduler.at(wakeAt, () -> line.update(this::renew));
    }

    private void renew() {
        long now = line.engine.scheduler.now();
        checkClock(now);
        if (validUntil == OVER || renewing) {
            return;
        }
        renewing = true;
        sentAt = now;
        wakeAt(validUntil);
        Label label = new Label(method, handOffs, contender.size());
        line.queued(line.engine.store.renew(line.name, id, terms.leaseMillis(), label, this));
    }

    @Override
    public void answered(boolean wasHeld) {
        line.update(() -> {
            if (!landed()) {
                return;
            }
            if (!wasHeld) {
                lose("Redis no longer has it: its key was deleted, evicted or lost in a restart or failover");
                return;
            }
            long lease = MILLISECONDS.toNanos(terms.leaseMillis());
            failures = 0;
            failure = null;
            validUntil = Math.min(limit, validUntil(sentAt, lease));
            wakeAt(sentAt + lease / 3);
        });
    }

    @Override
    public void failed(Failure failed) {
        line.update(() -> {
            failure = failed;
            if (landed()) {
                wakeAt(line.engine.scheduler.now() + Backoff.after(++failures, Backoff.URGENT));
            }
        });
    }

    /** Notes that the renewal is answered, and tells whether the grant lasted that long. */
    private boolean landed() {
        renewing = false;
        checkClock(line.engine.scheduler.now());
        return validUntil != OVER;
    }

    String holder() {
        return method + " on this node";
    }
}
