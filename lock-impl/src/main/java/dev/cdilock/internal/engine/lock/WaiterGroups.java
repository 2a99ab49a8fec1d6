package dev.cdilock.internal.engine.lock;

import dev.cdilock.internal.engine.lock.WaiterGroup.Kind;
import dev.cdilock.internal.store.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sorts the waiters for one name into groups, so that a node has few places in the store however many callers wait. */
final class WaiterGroups {
    /** A single waiter gets a place at once while the node has fewer than this. */
    private static final int MOST_SINGLES = 16;

    /** While a backlog waits behind a holder: a place for the next waiter, and one for when that one gives up. */
    private static final int FEWEST_SINGLES = 2;

    final WaiterGroup plain = new WaiterGroup(Kind.PLAIN);
    private final List<WaiterGroup> poolsAndSingles = new ArrayList<>(0);
    private @Nullable WaiterGroup backlog;

    /** Returns the waiter's group. */
    WaiterGroup add(Waiter waiter) {
        WaiterGroup group;
        if (waiter.isPlain()) {
            group = plain;
        } else if (waiter.isPooled()) {
            WaiterGroup pool = pool(waiter.terms);
            group = pool != null ? pool : newGroup(Kind.POOL);
        } else if (backlogSize() == 0 && singles() < MOST_SINGLES) {
            group = newGroup(Kind.SINGLE);
        } else {
            backlog = backlog != null ? backlog : new WaiterGroup(Kind.BACKLOG);
            group = backlog;
        }
        group.add(waiter);
        return group;
    }

    private WaiterGroup newGroup(Kind kind) {
        WaiterGroup group = new WaiterGroup(kind);
        poolsAndSingles.add(group);
        return group;
    }

    /** Returns the pool that has waiters on these terms. */
    @Nullable
    WaiterGroup pool(Terms terms) {
        for (int i = 0; i < poolsAndSingles.size(); i++) {
            WaiterGroup group = poolsAndSingles.get(i);
            Terms wanted = group.wantedTerms();
            if (group.kind == Kind.POOL && wanted != null && wanted.differsOnlyInTake(terms)) {
                return group;
            }
        }
        return null;
    }

    /** Returns the backlog's first waiter, if it is time for it to have a place. */
    @Nullable
    Waiter nextToPromote() {
        if (backlog == null || backlog.size() == 0) {
            return null;
        }
        boolean isBehindAHolder = false;
        for (WaiterGroup group : poolsAndSingles) {
            isBehindAHolder |= group.kind == Kind.SINGLE && group.bid != null && group.bid.hasPlace();
        }
        return singles() < (isBehindAHolder ? FEWEST_SINGLES : MOST_SINGLES) ? backlog.first() : null;
    }

    /** Moves a waiter from the backlog to a group of its own, and returns that. */
    WaiterGroup promote(Waiter waiter) {
        WaiterGroup single = newGroup(Kind.SINGLE);
        single.add(waiter);
        if (backlog != null) {
            backlog.remove(waiter);
        }
        return single;
    }

    void refuseOverdueBacklog(Function<Waiter, RuntimeException> why, Change change) {
        if (backlog != null) {
            backlog.refuseIf(waiter -> waiter.waitsUntil() <= change.now(), why, change);
        }
    }

    void dropEmpty() {
        for (int i = poolsAndSingles.size() - 1; i >= 0; i--) {
            if (poolsAndSingles.get(i).size() == 0 && poolsAndSingles.get(i).bid == null) {
                poolsAndSingles.remove(i);
            }
        }
    }

    List<WaiterGroup> all() {
        List<WaiterGroup> all = new ArrayList<>(poolsAndSingles);
        all.add(plain);
        if (backlog != null) {
            all.add(backlog);
        }
        return all;
    }

    /** Returns the plain waiters if they wait for this grant to end, and so have no place. */
    @Nullable
    WaiterGroup waitingOut(String grantId) {
        return plain.grant != null && plain.grant.id.equals(grantId) ? plain : null;
    }

    private int singles() {
        int singles = 0;
        for (int i = 0; i < poolsAndSingles.size(); i++) {
            WaiterGroup group = poolsAndSingles.get(i);
            singles += group.kind == Kind.SINGLE ? group.size() : 0;
        }
        return singles;
    }

    int backlogSize() {
        return backlog == null ? 0 : backlog.size();
    }

    int size() {
        int size = plain.size() + backlogSize();
        for (int i = 0; i < poolsAndSingles.size(); i++) {
            size += poolsAndSingles.get(i).size();
        }
        return size;
    }
}
