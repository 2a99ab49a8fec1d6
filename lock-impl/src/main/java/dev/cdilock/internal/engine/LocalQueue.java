package dev.cdilock.internal.engine;

import dev.cdilock.LockException;
import dev.cdilock.LockLostException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The callers in this node that wait for one name: who is let in, who is handed the lock, and whose time is up. */
final class LocalQueue {
    /** A hold this short is over before a parked thread can wake, so the waiter after next is woken ahead of its turn. */
    private static final long QUICK = TimeUnit.MICROSECONDS.toNanos(20);

    private final String name;
    private final WaitLimits limits;
    private final Grants grants;
    private final Bids bids;
    private final WaiterGroup plain;

    LocalQueue(String name, WaitLimits limits, WaiterGroup plain, Grants grants, Bids bids) {
        this.name = name;
        this.limits = limits;
        this.plain = plain;
        this.grants = grants;
        this.bids = bids;
    }

    /** Settles the waiter at once if it can, and otherwise queues it. */
    void admit(Waiter waiter, Effects effects) {
        Thread thread = waiter.caller.thread();
        Grant own = thread == null ? null : grants.ownedBy(thread);
        if (own != null) {
            reenter(own, waiter, effects);
        } else if (effects.isShuttingDown()) {
            waiter.refuse(Refusals.shuttingDown(name));
        } else if (size() >= limits.maxWaiters()) {
            waiter.refuse(overloaded(effects.now()));
        } else {
            WaiterGroup group = waiter.isPlain() ? plain : new WaiterGroup();
            group.add(waiter);
            advance(group, effects);
        }
    }

    private void reenter(Grant own, Waiter waiter, Effects effects) {
        if (!grants.checkClock(own, effects)) {
            waiter.refuse(new LockLostException(name, String.valueOf(own.validity.loss())));
        } else if (own.covers(waiter.terms)) {
            waiter.accept(own);
        } else {
            waiter.refuse(Refusals.strongerMode(name, own.terms.permits(), waiter.terms.permits()));
        }
    }

    /**
     * Passes a grant that its owner has left to the next plain waiter, with no round trip. It never overtakes a waiter
     * of this node that stands in the store's queue.
     */
    boolean handOff(Grant left, long heldFor, Effects effects) {
        Waiter next = plain.first();
        if (next == null
                || !left.equals(plain.grant)
                || bids.oldest() != null
                || !left.canPassTo(next.terms, effects.now())) {
            return false;
        }
        left.ownership.countHandOff();
        plain.giveToFirst(left, effects);
        Waiter after = plain.first();
        if (after != null && heldFor < QUICK && after.caller.thread() != null) {
            after.markUpNext();
            effects.wake(after.caller.wakeUp);
        }
        return true;
    }

    /** Makes the plain waiters bid, if the grant that they were waiting out is released or lost. */
    void bidIfGrantIsOver(Effects effects) {
        if (plain.grant != null && plain.grant.validity.isOver()) {
            advance(plain, effects);
        }
    }

    private void advance(WaiterGroup group, Effects effects) {
        if (group.grant != null && group.grant.validity.isOver()) {
            group.grant = null;
        }
        bids.advance(group, effects);
    }

    /**
     * Ends a wait whose deadline has passed. "Busy" needs evidence of another holder; without it the waiter stays for
     * the store's answer, until the answer timeout is over too.
     */
    void expire(Waiter waiter, Effects effects) {
        WaiterGroup group = groupOf(waiter);
        if (group == null) {
            return;
        }
        Grant grant = group.grant;
        Bid bid = group.bid;
        if (bid != null) {
            bid.askIfOutdated(effects.now());
        }
        if (grant != null && grants.checkClock(grant, effects)) {
            waiter.refuse(Refusals.busy(name, grant.holder()));
        } else if (bid != null && bid.state() == Bid.State.QUEUED) {
            waiter.refuse(Refusals.busy(name, bid.holder()));
        } else if (effects.now() >= waiter.deadline + limits.answerTimeout()) {
            waiter.refuse(Refusals.unavailable(name, bid == null ? null : bid.failure()));
        }
        if (waiter.isSettled()) {
            group.remove(waiter);
        }
        advance(group, effects);
    }

    /** Takes out a waiter, unless it is settled. */
    void remove(Waiter waiter, Effects effects) {
        WaiterGroup group = groupOf(waiter);
        if (group != null) {
            group.remove(waiter);
            advance(group, effects);
        }
    }

    void refuseAll(Effects effects) {
        for (WaiterGroup group : allGroups()) {
            group.refuseAll(() -> Refusals.shuttingDown(name), effects);
            advance(group, effects);
        }
    }

    /** Drops the waiters that are settled or abandoned, and lets each group that has others bid if it must. */
    void tidy(Effects effects) {
        for (WaiterGroup group : allGroups()) {
            group.removeIf(waiter -> waiter.isSettled() || waiter.caller.isAbandoned());
            advance(group, effects);
        }
    }

    Set<Caller> waitingCallers() {
        Set<Caller> callers = new HashSet<>();
        for (WaiterGroup group : allGroups()) {
            group.waiters().stream()
                    .filter(waiter -> !waiter.isSettled())
                    .forEach(waiter -> callers.add(waiter.caller));
        }
        return callers;
    }

    private List<WaiterGroup> allGroups() {
        List<WaiterGroup> all = new ArrayList<>(bids.groups());
        if (!all.contains(plain)) {
            all.add(plain);
        }
        return all;
    }

    /** Returns null for a waiter that is settled. */
    @Nullable
    WaiterGroup groupOf(Waiter waiter) {
        if (waiter.isSettled()) {
            return null;
        }
        if (waiter.isPlain()) {
            return plain;
        }
        return bids.groups().stream()
                .filter(group -> waiter.equals(group.first()))
                .findAny()
                .orElse(null);
    }

    /** The refusal of a caller beyond {@code max-waiters}. If the waiters pile up behind an outage, it says that. */
    LockException overloaded(long now) {
        Bid oldest = bids.oldest();
        return oldest != null && oldest.isInOutage(now, limits.answerTimeout())
                ? Refusals.unavailable(name, oldest.failure())
                : Refusals.tooManyWaiters(name, holder(), limits.maxWaiters());
    }

    /** Describes a holder of the name, as far as this node knows one. */
    String holder() {
        Grant grant = grants.oldest();
        Bid bid = bids.oldest();
        return grant != null ? grant.holder() : bid != null ? bid.holder() : Refusals.UNKNOWN_HOLDER;
    }

    /** Every group but the plain one is one waiter with a bid. */
    int size() {
        return plain.size() + bids.groups().size() - (plain.bid == null ? 0 : 1);
    }
}
