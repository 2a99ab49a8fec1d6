package dev.cdilock.internal.engine;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.internal.store.Failure;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Waiters, in order, that compete in the store as one. All plain exclusive waiters of a name share a contender; any
 * other waiter has its own. While it has waiters it has either a valid grant, which they wait out, or a bid on the
 * terms of the first. Guarded by the line's monitor.
 */
final class Contender {
    /** A hold this short is over before a parked thread can wake, so the waiter after next is woken ahead of its turn. */
    private static final long QUICK = TimeUnit.MICROSECONDS.toNanos(20);

    final Line line;
    private final ArrayDeque<Waiter> waiters = new ArrayDeque<>(1);
    private @Nullable Bid bid;
    private @Nullable Grant grant;

    Contender(Line line) {
        this.line = line;
    }

    void add(Waiter waiter) {
        waiter.contender = this;
        waiters.add(waiter);
        line.countWaiters(1);
        advance();
    }

    /** Restores the rule in the class comment. */
    private void advance() {
        Waiter first = waiters.peek();
        if (bid != null && (first == null || !first.terms.equals(bid.terms))) {
            bid.withdraw();
            bid = null;
        }
        if (first != null && bid == null && grant == null) {
            bid = new Bid(this, first.terms);
            bid.start();
        }
    }

    Waiter first() {
        return waiters.element();
    }

    int size() {
        return waiters.size();
    }

    boolean anyWaitsPast(long instant) {
        for (Waiter waiter : waiters) {
            if (waiter.deadline > instant) {
                return true;
            }
        }
        return false;
    }

    void won(Grant won, long now) {
        bid = null;
        grant = won;
        won.giveTo(takeFirst());
        if (!waiters.isEmpty()) {
            refuseOverdue(now, won.holder());
        }
    }

    /**
     * Passes a grant that its holder has left to the next waiter, with no round trip. It never overtakes a waiter of
     * this node that stands in the store's queue.
     */
    boolean handOff(Grant left, long heldFor) {
        Waiter next = waiters.peek();
        if (next == null || !left.equals(grant) || line.hasBids() || !left.canPassTo(next)) {
            return false;
        }
        left.passTo(takeFirst());
        Waiter after = waiters.peek();
        if (after != null && heldFor < QUICK && after.hold.thread() != null) {
            after.getReady();
        }
        return true;
    }

    /** The grant is released or lost, so the waiters must bid. */
    void ended(Grant ended) {
        if (ended.equals(grant)) {
            grant = null;
            advance();
        }
    }

    private Waiter takeFirst() {
        line.countWaiters(-1);
        return waiters.remove();
    }

    /**
     * Ends a wait whose deadline has passed. "Busy" needs evidence of another holder; without it the waiter stays for
     * the store's answer, until the engine's patience is over too.
     */
    void expire(Waiter waiter) {
        long now = line.engine.scheduler.now();
        if (grant != null) {
            grant.checkClock(now);
        }
        if (waiter.isSettled()) {
            return;
        }
        if (grant != null) {
            refuse(waiter, busy(grant.holder()));
        } else if (bid != null && bid.confirmsAHolder(now)) {
            refuse(waiter, busy(bid.holder()));
        } else if (now >= waiter.deadline + line.engine.patience) {
            refuse(waiter, unavailable(bid == null ? null : bid.failure()));
        }
    }

    boolean knowsAHolder() {
        return grant != null || (bid != null && bid.isWaitingItsTurn());
    }

    private void refuse(Waiter waiter, LockException why) {
        remove(waiter);
        waiter.refuse(why);
    }

    /** Takes out a waiter that is not settled. */
    void remove(Waiter waiter) {
        if (waiters.remove(waiter)) {
            line.countWaiters(-1);
            advance();
        }
    }

    void refuseOverdue(long instant, String holder) {
        refuseUpTo(instant, () -> busy(holder));
    }

    void refuseAll(Supplier<LockException> why) {
        refuseUpTo(Long.MAX_VALUE, why);
    }

    private void refuseUpTo(long deadline, Supplier<LockException> why) {
        for (Iterator<Waiter> each = waiters.iterator(); each.hasNext(); ) {
            Waiter waiter = each.next();
            if (waiter.deadline <= deadline) {
                each.remove();
                line.countWaiters(-1);
                waiter.refuse(why.get());
            }
        }
        advance();
    }

    private LockBusyException busy(String holder) {
        return new LockBusyException(line.name, holder, "maxWait is over");
    }

    LockUnavailableException unavailable(@Nullable Failure failure) {
        return failure == null
                ? new LockUnavailableException(line.name, "Redis did not answer in time", null)
                : new LockUnavailableException(line.name, failure.reason(), failure.cause());
    }
}
