package dev.cdilock.internal.engine;

import dev.cdilock.LockException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One name in this node, and the only class that enters its monitor. Every call, answer, push and timer is one change:
 * under the monitor it moves the state machines, which note their {@link Effects}, and after it those are carried out.
 * Nothing blocks, does I/O or calls user code under the monitor. A lock that has become empty leaves its node's table.
 *
 * <p>A full heap or stack can end a change anywhere. So every step leaves the state true, at worst with work undone: a
 * thing joins its next list before it leaves its last, and a request counts as sent only once it is queued. The change
 * stays noted as unfinished; the next one first makes the lists agree, and {@link #repair} sends what is still due.
 */
final class LocalLock {
    private final String name;
    private final NodeParts node;
    private final Consumer<LocalLock> onEmpty;
    private final Releases releases = new Releases();
    private final Grants grants;

    /** Null while nobody waits, since it would be a quarter of what a held lease costs. */
    private @Nullable LocalQueue queue;

    /** The grant that plain waiters must wait out, while there is no queue to know that. */
    private @Nullable Grant plainGrant;

    private @Nullable Change unfinished;
    private boolean retired;

    LocalLock(String name, NodeParts node, Consumer<LocalLock> onEmpty) {
        this.name = name;
        this.node = node;
        this.onEmpty = onEmpty;
        grants = new Grants(name, releases);
    }

    private LocalQueue queue() {
        if (queue == null) {
            queue = new LocalQueue(name, node.limits(), grants, releases, plainGrant);
        }
        return queue;
    }

    void update(Consumer<Effects> step) {
        change(0, effects -> {
            step.accept(effects);
            return true;
        });
    }

    /** The calling thread may spend {@code roundTripNanos} on sending what the step queues and reading the answer. */
    private <T extends @Nullable Object> T change(long roundTripNanos, Function<Effects, T> step) {
        Change change = new Change(this, node);
        // Read here, since a catch block must make no call.
        Damage damage = node.damage();
        T result;
        synchronized (this) {
            boolean isDamaged = unfinished != null;
            change.unfinished = unfinished;
            unfinished = change;
            try {
                change.begin();
                if (isDamaged) {
                    recover(change);
                }
                result = step.apply(change);
                settle(change);
            } catch (Throwable error) {
                damage.found = true;
                throw error;
            }
            unfinished = null;
        }
        try {
            change.finish(roundTripNanos);
        } catch (Throwable error) {
            Change oldest = change;
            while (oldest.unfinished != null) {
                oldest = oldest.unfinished;
            }
            synchronized (this) {
                oldest.unfinished = unfinished;
                unfinished = change;
            }
            damage.found = true;
            throw error;
        }
        return result;
    }

    /** May itself be cut short anywhere, and run again. It repeats no request, so errors cannot feed on each other. */
    private void recover(Effects effects) {
        grants.recover();
        queue().bids.recover(effects);
        Set<Caller> neverTold = queue().waitingCallers();
        grants.evict(neverTold::contains, effects);
        queue().tidy(effects);
    }

    private void settle(Effects effects) {
        if (queue != null) {
            queue.moveUp(effects);
            if (queue.isIdle()) {
                plainGrant = queue.plainGrant();
                queue = null;
            }
        }
        if (queue == null && grants.isEmpty() && releases.isEmpty()) {
            retired = true;
            onEmpty.accept(this);
        }
    }

    /** Finishes what errors have left undone. */
    void repair() {
        update(effects -> {
            queue().tidy(effects);
            grants.evict(Caller::isAbandoned, effects);
            grants.resume(effects);
            releases.resume(effects);
        });
    }

    /** Settles or queues the waiter. Returns false if this lock has left the table, and the caller needs a new one. */
    boolean join(Waiter waiter, long roundTripNanos) {
        return change(roundTripNanos, effects -> {
            if (!retired) {
                queue().admit(waiter, effects);
                return true;
            }
            return false;
        });
    }

    void expire(Waiter waiter) {
        update(effects -> queue().expire(waiter, effects));
    }

    void cancel(Waiter waiter) {
        update(effects -> queue().remove(waiter, effects));
    }

    /** Takes the caller off its share. If it was the last, passes the share on, or returns the receipt for its return. */
    @Nullable
    Receipt leave(Share share, Caller caller, long roundTripNanos) {
        return change(roundTripNanos, effects -> {
            Grant grant = share.grant;
            // A closing caller no longer hears of a loss, and its release would not look for one that is known.
            String loss = grant.validity.loss();
            if (loss != null && effects.now() < grant.validity.validUntil()) {
                caller.loss.raise(name, loss);
            }
            if (!grant.ownership.remove(share, caller)) {
                return null;
            }
            if (queue != null) {
                queue.handOff(share, effects.now() - caller.openedAt(), effects);
            }
            return grants.ownersChanged(grant, effects);
        });
    }

    /** Returns the receipt for the downgrade, or null if the grant is over or is shared already. */
    @Nullable
    Receipt downgrade(Share share, Caller caller) {
        AtomicBoolean isReentered = new AtomicBoolean();
        Receipt receipt = change(0, effects -> {
            Grant grant = share.grant;
            if (grant.isShared() || !share.callers().contains(caller) || !grants.checkClock(grant, effects)) {
                return null;
            }
            isReentered.set(share.callers().size() > 1);
            return isReentered.get() ? null : grants.downgrade(grant, effects);
        });
        // Thrown inside the change, it would count as damage.
        if (isReentered.get()) {
            throw Refusals.notTheOnlyHold(name);
        }
        return receipt;
    }

    /** Once false, it stays false, and the grant's callers have been told why. */
    boolean isValid(Share share) {
        return share.grant.validity.isSurelyValid(node.scheduler().now())
                || change(0, effects -> grants.checkClock(share.grant, effects));
    }

    void limit(Share share, Caller caller, long endOfMaxHold) {
        update(effects -> grants.limit(share, caller, endOfMaxHold, effects));
    }

    void offered(String id) {
        update(effects -> queue().bids.offered(id, effects));
    }

    void pushed(String id, int attempt, long tokenBase) {
        update(effects -> queue().bids.pushed(id, attempt, tokenBase, effects));
    }

    void primaryChanged() {
        update(effects -> {
            grants.renewAll(effects);
            queue().bids.recheck(effects);
        });
    }

    boolean reliesOnAnOldPrimary() {
        return change(
                0,
                effects -> grants.anyIsFromAnOldPrimary(effects)
                        || (queue != null && queue.bids.mayWinFromAnOldPrimary(effects)));
    }

    void revoked(String id) {
        update(effects -> grants.lose(grant -> grant.standsFor(id), "an operator released it by force", effects));
    }

    void recheck() {
        update(effects -> queue().bids.recheck(effects));
    }

    void refuseWaiters() {
        update(effects -> queue().refuseAll(effects));
    }

    void endOutageWaits() {
        if (waiters() > 0) {
            update(effects -> queue().endOutageWaits(effects));
        }
    }

    void loseGrants() {
        update(effects -> grants.lose(grant -> true, "this node shut down", effects));
    }

    String name() {
        return name;
    }

    synchronized boolean isHeldBy(Thread thread) {
        return grants.shareOf(thread) != null;
    }

    /** Unlike {@link #isHeldBy}, it also counts a hold that the thread cannot re-enter. */
    synchronized boolean wasTakenOn(Thread thread) {
        return grants.wasTakenOn(thread);
    }

    synchronized long nextFenceValue(Share share) {
        return share.grant.ownership.nextFenceValue(node.scheduler().now());
    }

    synchronized long drawFenceValue(Share share) {
        return share.grant.ownership.drawFenceValue(node.scheduler().now());
    }

    synchronized boolean knowsAHolder(Waiter waiter) {
        return waiter.isSettled() ? waiter.share() != null : queue != null && queue.knowsAHolder(waiter);
    }

    synchronized List<Caller> callersOf(Share share) {
        return share.callers();
    }

    synchronized boolean hasMinHold(Share share) {
        return share.grant.terms.minHoldMillis() > 0;
    }

    synchronized LockException overloaded() {
        return queue().overloaded(node.scheduler().now());
    }

    synchronized String holder() {
        return queue().holder();
    }

    synchronized int waitingOut(String grantId) {
        return queue == null ? 0 : queue.waitingOut(grantId);
    }

    synchronized int waiters() {
        return queue == null ? 0 : queue.size();
    }
}
