package dev.cdilock.internal.engine.lock;

import dev.cdilock.LockException;
import dev.cdilock.LockLostException;
import dev.cdilock.internal.engine.lock.WaiterGroup.Kind;
import dev.cdilock.internal.store.Failure;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The callers in this node that wait for one name: who is let in, who is handed the lock, and whose time is up. */
final class LocalQueue {
    /** Waking a thread takes some tens of microseconds, which matters little beside a longer turn. */
    private static final long SHORT_TURN = TimeUnit.MICROSECONDS.toNanos(250);

    final Bids bids;
    private final String name;
    private final WaitLimits limits;
    private final Grants grants;
    private final WaiterGroups groups = new WaiterGroups();
    private boolean hasImpatientBacklog;

    LocalQueue(String name, WaitLimits limits, Grants grants, Releases releases, @Nullable Grant plainGrant) {
        this.name = name;
        this.limits = limits;
        this.grants = grants;
        bids = new Bids(name, groups, grants, releases);
        groups.plain.grant = plainGrant;
    }

    /** Settles the waiter at once if it can, and otherwise queues it. */
    void admit(Waiter waiter, Change change) {
        waiter.arrivedAt = change.now();
        Thread thread = waiter.caller.thread();
        Share own = thread == null ? null : grants.shareOf(thread);
        if (own != null) {
            reenter(own, waiter, change);
        } else if (change.refusesForShutdown(waiter)) {
            waiter.refuse(Refusals.shuttingDown(name));
        } else if (!joinReaders(waiter, change)) {
            enqueue(waiter, change);
        }
    }

    private void reenter(Share own, Waiter waiter, Change change) {
        Grant grant = own.grant;
        if (!grants.checkClock(grant, change)) {
            waiter.refuse(new LockLostException(name, String.valueOf(grant.validity.loss())));
        } else if (grant.covers(own.take, waiter.terms)) {
            waiter.reenter(own);
        } else {
            waiter.refuse(Refusals.strongerMode(name, grant.terms.permits(), own.take, waiter.terms));
        }
    }

    /** Lets a reader into a grant that the node has, with no round trip, if nobody is known to wait. */
    private boolean joinReaders(Waiter waiter, Change change) {
        Grant grant = waiter.isPooled() && size() == 0 ? grants.joinable(waiter.terms, change.now()) : null;
        if (grant == null) {
            return false;
        }
        grant.countJoin();
        waiter.accept(grant);
        grants.ownersChanged(grant, change);
        return true;
    }

    /** Any number of callers may be about to enter together, so only evidence that they must wait turns them away. */
    private void enqueue(Waiter waiter, Change change) {
        Failure outage = change.outageEnding(waiter.calledAt);
        if (outage != null) {
            waiter.refuse(Refusals.outage(name, outage));
            return;
        }
        if (size() >= limits.maxWaiters()) {
            Bid oldest = bids.oldest();
            if (waiter.caller.isExclusive()
                    || oldest == null
                    || oldest.state() == Bid.State.QUEUED
                    || oldest.isInOutage(change.now(), limits.answerTimeout())) {
                waiter.refuse(overloaded(change.now()));
                return;
            }
            waiter.beyondLimit = limits.maxWaiters();
        }
        WaiterGroup group = groups.add(waiter);
        if (waiter.beyondLimit > 0) {
            seekEvidence(group);
        }
        advance(group, change);
    }

    /** For a waiter that leaves as soon as it is known to be behind a holder. */
    private void seekEvidence(WaiterGroup group) {
        if (group.kind == Kind.BACKLOG) {
            hasImpatientBacklog = true;
        } else if (group.bid != null && group.bid.state() == Bid.State.QUEUED) {
            group.bid.askSoon();
        }
    }

    /**
     * Passes a share that its owner has left to the next waiters of its kind, with no round trip. It never overtakes a
     * waiter of this node that stands in the store's queue in a place of its own.
     */
    void handOff(Share left, Change change) {
        Grant grant = left.grant;
        WaiterGroup group = heirsOf(grant);
        if (group == null || group.size() != size()) {
            return;
        }
        int free = left.take;
        // Serving a waiter whose permit is on its way would leave that permit unused, and keep others out meanwhile.
        int expected = group.bid == null ? 0 : group.bid.expectedPermits();
        Waiter next = group.first();
        while (next != null
                && group.size() > expected
                && next.terms.take() <= free
                && grant.canPassTo(next.terms, change.now())) {
            free -= next.terms.take();
            grant.ownership.countHandOff();
            group.giveToFirst(grant, change);
            next = group.first();
        }
        if (free < left.take && group.kind == Kind.POOL) {
            advance(group, change);
        } else if (free < left.take) {
            alertTheNext(next, grant.ownership, change);
        }
    }

    /** While turns are short, one waiter of the name stays awake through the turn before its own. */
    private static void alertTheNext(@Nullable Waiter next, Ownership ownership, Change change) {
        long now = change.now();
        if (ownership.beginTurn(now) < SHORT_TURN && next != null && ownership.mayHandOff(now)) {
            next.expectTurn(now + 2 * SHORT_TURN, change);
        }
    }

    private @Nullable WaiterGroup heirsOf(Grant grant) {
        if (grant.equals(groups.plain.grant)) {
            return groups.plain;
        }
        return grant.isShareable && !grant.isShared() ? groups.pool(grant.terms) : null;
    }

    /** Ends every change: makes the plain waiters bid if their grant is over or shared, and gives the backlog the free places. */
    void moveUp(Change change) {
        WaiterGroup plain = groups.plain;
        if (plain.grant != null && !plain.grant.isWorthWaitingOut()) {
            advance(plain, change);
        }
        groups.dropEmpty();
        Bid oldest = hasImpatientBacklog ? bids.oldest() : null;
        if (oldest != null && oldest.state() == Bid.State.QUEUED) {
            groups.refuseOverdueBacklog(waiter -> waiter.busy(name, oldest.holder()), change);
            hasImpatientBacklog = false;
        }
        for (Waiter next = groups.nextToPromote(); next != null; next = groups.nextToPromote()) {
            advance(groups.promote(next), change);
        }
    }

    private void advance(WaiterGroup group, Change change) {
        if (group.grant != null && !group.grant.isWorthWaitingOut()) {
            group.grant = null;
        }
        if (group.kind != Kind.BACKLOG) {
            bids.advance(group, change);
        }
    }

    /**
     * Ends a wait whose deadline has passed. "Busy" needs evidence of another holder; without it the waiter stays for
     * the store's answer, until the answer timeout is over too.
     */
    void expire(Waiter waiter, Change change) {
        WaiterGroup group = waiter.group;
        if (group == null || waiter.isSettled()) {
            return;
        }
        Grant grant = group.grant;
        Bid bid = bidFor(group);
        if (grant != null && grants.checkClock(grant, change)) {
            waiter.refuse(waiter.busy(name, grant.holder()));
        } else if (bid != null && bid.showsAHolder(waiter.arrivedAt, change.now())) {
            waiter.refuse(waiter.busy(name, bid.holder()));
        } else if (change.now() >= waiter.deadline + limits.answerTimeout()) {
            waiter.refuse(Refusals.unavailable(name, bid == null ? null : bid.failure()));
        } else {
            seekEvidence(group);
        }
        if (waiter.isSettled()) {
            group.remove(waiter);
        }
        advance(group, change);
    }

    private @Nullable Bid bidFor(WaiterGroup group) {
        return group.kind == Kind.BACKLOG ? bids.oldest() : group.bid;
    }

    /** Tells whether someone else is known to hold the name that an unsettled waiter wants. */
    boolean knowsAHolder(Waiter waiter) {
        WaiterGroup group = waiter.group;
        if (group == null) {
            return false;
        }
        Bid bid = bidFor(group);
        return group.grant != null || (bid != null && bid.state() == Bid.State.QUEUED);
    }

    /** Takes out a waiter, unless it is settled. */
    void remove(Waiter waiter, Change change) {
        WaiterGroup group = waiter.group;
        if (group != null && !waiter.isSettled()) {
            group.remove(waiter);
            advance(group, change);
        }
    }

    void refuseForShutdown(Change change) {
        for (WaiterGroup group : groups.all()) {
            group.refuseIf(change::refusesForShutdown, waiter -> Refusals.shuttingDown(name), change);
            advance(group, change);
        }
    }

    /** Refuses the waiters that have waited for a store that is away as long as they may. */
    void endOutageWaits(Change change) {
        Failure outage = change.outageEnding(0);
        if (outage == null) {
            return;
        }
        for (WaiterGroup group : groups.all()) {
            group.refuseIf(
                    waiter -> change.outageEnding(waiter.calledAt) != null,
                    waiter -> Refusals.outage(name, outage),
                    change);
            advance(group, change);
        }
    }

    Stream<Waiter> waiters() {
        return groups.all().stream().flatMap(WaiterGroup::waiters);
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

    @Nullable
    WaiterGroup waitingOut(String grantId) {
        return groups.waitingOut(grantId);
    }

    @Nullable
    Grant plainGrant() {
        return groups.plain.grant;
    }

    /** Tells whether nobody waits, and no request of a bid is still to be answered. */
    boolean isIdle() {
        return size() == 0 && bids.isEmpty();
    }

    int size() {
        return groups.size();
    }
}
