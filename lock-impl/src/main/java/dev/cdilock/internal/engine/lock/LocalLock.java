package dev.cdilock.internal.engine.lock;

import dev.cdilock.LockException;
import dev.cdilock.LockUnavailableException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One name in this node, and the only class that enters its monitor. Every call, answer, push and timer is one {@link
 * Change}: under the monitor it moves the state machines, and after it what they have asked for is carried out. Nothing
 * blocks, does I/O or calls user code under the monitor. A lock that has become empty leaves its node's table.
 *
 * <p>A full heap or stack can end a change anywhere. Such a lock is never changed again: it is {@linkplain #reset reset}.
 */
public final class LocalLock {
    private static final String DAMAGED = "this node ran out of stack or memory, or failed, while it handled the name";

    private final String name;
    private final LocalLocks node;
    private final Releases releases = new Releases();
    private final Grants grants;

    /** Null while nobody waits, since it would be a quarter of what a held lease costs. */
    private @Nullable LocalQueue queue;

    /** The grant that plain waiters must wait out, while there is no queue to know that. */
    private @Nullable Grant plainGrant;

    /** Also set while a change runs, since the JVM can skip a catch block when the heap is full. */
    private boolean isDamaged;

    /** The first error, and its change, which may have settled waiters that it did not wake. */
    private @Nullable Throwable cause;

    private @Nullable Change cutShort;
    private boolean wasReset;
    private boolean retired;

    LocalLock(String name, LocalLocks node) {
        this.name = name;
        this.node = node;
        grants = new Grants(name, releases);
    }

    private LocalQueue queue() {
        if (queue == null) {
            queue = new LocalQueue(name, node.limits, grants, releases, plainGrant);
        }
        return queue;
    }

    void update(Consumer<Change> step) {
        change(null, change -> {
            step.accept(change);
            return null;
        });
    }

    /** Like {@link #change}. A lock that is reset says no. */
    private boolean ask(@Nullable RoundTrip trip, Function<Change, @Nullable Boolean> step) {
        return Boolean.TRUE.equals(change(trip, step));
    }

    /** Returns the step's result, or null if the lock is reset. With no round trip, what it queues is sent at once. */
    private <T> @Nullable T change(@Nullable RoundTrip trip, Function<Change, @Nullable T> step) {
        Change change = null;
        try {
            T result;
            synchronized (this) {
                if (isDamaged) {
                    reset();
                    return null;
                }
                change = new Change(this, node);
                isDamaged = true;
                result = step.apply(change);
                settle(change);
                isDamaged = false;
            }
            change.finish(trip);
            return result;
        } catch (Throwable error) {
            synchronized (this) {
                isDamaged = true;
                if (cause == null) {
                    cause = error;
                    cutShort = change;
                }
            }
            node.needsSweep = true;
            throw error;
        }
    }

    private void settle(Change change) {
        if (queue != null) {
            queue.moveUp(change);
            if (queue.isIdle()) {
                plainGrant = queue.plainGrant();
                queue = null;
            }
        }
        if (isEmpty()) {
            retired = true;
            node.remove(this);
        }
    }

    private boolean isEmpty() {
        return queue == null && grants.isEmpty() && releases.isEmpty();
    }

    /** An abandoned caller would keep its place or its grant for ever, or may have made this lock and never joined it. */
    synchronized void resetIfDamaged() {
        isDamaged |= isEmpty() || callers().anyMatch(Caller::isAbandoned);
        if (isDamaged) {
            reset();
        }
    }

    private Stream<Caller> callers() {
        return Stream.concat(
                grants.callers(),
                queue == null ? Stream.empty() : queue.waiters().map(waiter -> waiter.caller));
    }

    /**
     * Tells the owners that their leases are lost, refuses the waiters, and leaves the name to a new lock. What the store
     * has expires there, since bodies may be running. If this is cut short, it runs again.
     */
    private void reset() {
        if (wasReset) {
            return;
        }
        String reason = cause == null ? DAMAGED : DAMAGED + " (" + cause + ")";
        grants.giveUp(reason);
        if (queue != null) {
            queue.waiters().forEach(waiter -> {
                waiter.refuse(new LockUnavailableException(name, reason, cause));
                waiter.caller.wakeUp().run();
            });
        }
        if (cutShort != null) {
            cutShort.wakeAll();
        }
        callers().filter(Caller::isAbandoned).forEach(Caller::endForListeners);
        node.remove(this);
        wasReset = true;
    }

    /** Settles or queues the waiter. Returns false if this lock has left the table, and the caller needs a new one. */
    boolean join(Waiter waiter, RoundTrip trip) {
        return ask(trip, change -> {
            if (!retired) {
                queue().admit(waiter, change);
                return true;
            }
            return false;
        });
    }

    /** Like {@link #join}, but also returns false if anyone in this node holds the name or waits for it. */
    boolean joinIfUnused(Waiter waiter, Chain chain) {
        return ask(null, change -> {
            boolean isUnused = !retired && queue == null && grants.isEmpty();
            if (isUnused) {
                change.askThrough(chain);
                queue().admit(waiter, change);
            }
            return isUnused;
        });
    }

    public void expire(Waiter waiter) {
        update(change -> queue().expire(waiter, change));
    }

    public void cancel(Waiter waiter) {
        update(change -> queue().remove(waiter, change));
    }

    /** Takes the caller off its share. If it was the last, passes the share on, or returns the receipt for its return. */
    @Nullable
    public Receipt leave(Share share, Caller caller, RoundTrip trip) {
        return change(trip, change -> {
            Grant grant = share.grant;
            // A closing caller no longer hears of a loss, and its release would not look for one that is known.
            String loss = grant.validity.loss();
            if (loss != null && change.now() < grant.validity.validUntil()) {
                caller.foundLost(name, loss);
            }
            if (!grant.ownership.remove(share, caller)) {
                return null;
            }
            if (queue != null) {
                queue.handOff(share, change);
            }
            return grants.ownersChanged(grant, change);
        });
    }

    /** Returns the receipt for the downgrade, or null if the grant is over or is shared already. */
    @Nullable
    public Receipt downgrade(Share share, Caller caller) {
        AtomicBoolean isReentered = new AtomicBoolean();
        Receipt receipt = change(null, change -> {
            Grant grant = share.grant;
            if (grant.isShared() || !share.callers().contains(caller) || !grants.checkClock(grant, change)) {
                return null;
            }
            isReentered.set(share.callers().size() > 1);
            return isReentered.get() ? null : grants.downgrade(grant, change);
        });
        // Thrown inside the change, it would count as damage.
        if (isReentered.get()) {
            throw Refusals.notTheOnlyHold(name);
        }
        return receipt;
    }

    /** Once false, it stays false, and the grant's callers have been told why. */
    public boolean isValid(Share share) {
        return share.grant.validity.isSurelyValid(node.scheduler.now())
                || ask(null, change -> grants.checkClock(share.grant, change));
    }

    public void limit(Share share, Caller caller, long endOfMaxHold) {
        update(change -> grants.limit(share, caller, endOfMaxHold, change));
    }

    void offered(String id) {
        update(change -> queue().bids.offered(id, change));
    }

    void pushed(String id, int attempt, long tokenBase) {
        update(change -> queue().bids.pushed(id, attempt, tokenBase, change));
    }

    void primaryChanged() {
        update(change -> {
            grants.renewAll(change);
            queue().bids.recheck(change);
        });
    }

    boolean reliesOnAnOldPrimary() {
        return ask(
                null,
                change -> grants.anyIsFromAnOldPrimary(change)
                        || (queue != null && queue.bids.mayWinFromAnOldPrimary(change)));
    }

    void revoked(String id) {
        update(change -> grants.lose(grant -> grant.standsFor(id), "an operator released it by force", change));
    }

    void recheck() {
        update(change -> queue().bids.recheck(change));
    }

    void refuseForShutdown() {
        update(change -> queue().refuseForShutdown(change));
    }

    void endOutageWaits() {
        if (waiters() > 0) {
            update(change -> queue().endOutageWaits(change));
        }
    }

    void loseGrants() {
        update(change -> grants.lose(grant -> true, "this node shut down", change));
    }

    public String name() {
        return name;
    }

    synchronized boolean isHeldBy(Thread thread) {
        return grants.shareOf(thread) != null;
    }

    public synchronized boolean wasTakenOn(Thread thread) {
        return grants.wasTakenOn(thread);
    }

    public synchronized long nextFenceValue(Share share) {
        return share.grant.ownership.nextFenceValue(node.scheduler.now());
    }

    public synchronized long drawFenceValue(Share share) {
        return share.grant.ownership.drawFenceValue(node.scheduler.now());
    }

    public synchronized boolean knowsAHolder(Waiter waiter) {
        return waiter.isSettled() ? waiter.share() != null : queue != null && queue.knowsAHolder(waiter);
    }

    public synchronized List<Caller> callersOf(Share share) {
        return share.callers();
    }

    public synchronized boolean hasMinHold(Share share) {
        return share.grant.terms.minHoldMillis() > 0;
    }

    synchronized LockException overloaded() {
        return queue().overloaded(node.scheduler.now());
    }

    synchronized String holder() {
        return queue().holder();
    }

    synchronized @Nullable WaiterGroup waitingOut(String grantId) {
        return queue == null ? null : queue.waitingOut(grantId);
    }

    synchronized int waiters() {
        return queue == null ? 0 : queue.size();
    }
}
