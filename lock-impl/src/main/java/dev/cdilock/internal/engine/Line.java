package dev.cdilock.internal.engine;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockException;
import dev.cdilock.internal.store.Outbox;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything in this node that holds one name or waits for it. Its monitor guards all of that. A line leaves the engine
 * when it is empty, so that a name costs nothing once it is released.
 */
final class Line {
    final Engine engine;
    final String name;

    /** The bids that stand, oldest first. Only the first re-checks on a timer, and that keeps all their places. */
    private List<Bid> bids = List.of();

    /** The grants that a caller has open, lost or not. */
    private final List<Grant> grants = new ArrayList<>(1);

    /** The one contender that all plain exclusive waiters share. */
    private @Nullable Contender plain;

    private @Nullable Errands errands;
    private int waiters;
    private boolean retired;

    private Line(Engine engine, String name) {
        this.engine = engine;
        this.name = name;
    }

    /** Settles the waiter at once if it can, and otherwise queues it. Returns what the caller must now send. */
    static @Nullable Outbox join(Engine engine, String name, Waiter waiter) {
        while (true) {
            Line line = engine.lines.get(name);
            if (line == null) {
                line = engine.lines.computeIfAbsent(name, absent -> new Line(engine, name));
            }
            synchronized (line) {
                if (!line.retired) {
                    line.admit(waiter);
                    return line.finish();
                }
            }
        }
    }

    private void admit(Waiter waiter) {
        Thread thread = waiter.hold.thread();
        Grant own = thread == null ? null : grantOf(thread);
        if (own != null) {
            own.reenter(waiter);
        } else if (engine.isClosed()) {
            waiter.refuse(Engine.shuttingDown(name));
        } else if (waiters >= engine.settings.maxWaiters()) {
            waiter.refuse(overloaded(engine, name));
        } else if (waiter.options.exclusive() && !waiter.options.isFair()) {
            if (plain == null) {
                plain = new Contender(this);
            }
            plain.add(waiter);
        } else {
            new Contender(this).add(waiter);
        }
    }

    /** Changes the line under its monitor, then sends the calls that the change queued. */
    void update(Runnable change) {
        Outbox outbox;
        synchronized (this) {
            change.run();
            outbox = finish();
        }
        if (outbox != null) {
            outbox.send();
        }
    }

    /** Ends every change to the line. Returns what the caller must send once it has left the monitor. */
    @Nullable
    Outbox finish() {
        if (waiters == 0 && grants.isEmpty() && !retired) {
            retired = true;
            engine.lines.remove(name, this);
        }
        Outbox left = errands;
        errands = null;
        return left;
    }

    /** Notes a queued call, to be sent when this change ends. */
    void queued(Outbox outbox) {
        errands().add(outbox);
    }

    /** Notes a waiter to be woken when this change ends. */
    void wake(Waiter waiter) {
        errands().wake(waiter);
    }

    private Errands errands() {
        if (errands == null) {
            errands = new Errands();
        }
        return errands;
    }

    synchronized @Nullable Grant grantOf(Thread thread) {
        for (int i = 0; i < grants.size(); i++) {
            if (grants.get(i).belongsTo(thread)) {
                return grants.get(i);
            }
        }
        return null;
    }

    void add(Bid bid) {
        if (bids.isEmpty()) {
            bids = new ArrayList<>(1);
        }
        bids.add(bid);
    }

    void remove(Bid bid) {
        boolean wasFirst = isFirst(bid);
        bids.remove(bid);
        if (bids.isEmpty()) {
            // A line may live long with only a holder, and a node may have very many.
            bids = List.of();
        } else if (wasFirst) {
            bids.get(0).planRecheck();
        }
    }

    boolean isFirst(Bid bid) {
        return bids.get(0).equals(bid);
    }

    boolean hasBids() {
        return !bids.isEmpty();
    }

    void add(Grant grant) {
        grants.add(grant);
    }

    void remove(Grant grant) {
        grants.remove(grant);
    }

    void countWaiters(int change) {
        waiters += change;
    }

    synchronized int waiters() {
        return waiters;
    }

    void offered(String id, int ask, long tokenBase) {
        Bid bid = bid(id);
        if (bid != null) {
            bid.offered(ask, tokenBase);
        }
    }

    void askAgain(String id) {
        Bid bid = bid(id);
        if (bid != null) {
            bid.askSoon();
        }
    }

    private @Nullable Bid bid(String id) {
        for (Bid bid : bids) {
            if (bid.id.equals(id)) {
                return bid;
            }
        }
        return null;
    }

    void recheck() {
        if (!bids.isEmpty()) {
            bids.get(0).askSoon();
        }
    }

    /** The store dropped one of this node's places, so it has probably dropped them all. */
    void retakePlaces(Bid except) {
        for (Bid bid : bids) {
            if (!bid.equals(except)) {
                bid.retakePlace();
            }
        }
    }

    void revoked(String id) {
        for (Grant grant : List.copyOf(grants)) {
            if (grant.id.equals(id)) {
                grant.lose("an operator released it by force");
            }
        }
    }

    void refuseAll() {
        if (plain != null) {
            plain.refuseAll(() -> Engine.shuttingDown(name));
        }
        for (Bid bid : List.copyOf(bids)) {
            bid.contender.refuseAll(() -> Engine.shuttingDown(name));
        }
    }

    void loseAll() {
        List.copyOf(grants).forEach(grant -> grant.lose("this node shut down"));
    }

    /** The refusal of a caller beyond {@code max-waiters}. If the waiters pile up behind an outage, it says that. */
    static LockException overloaded(Engine engine, String name) {
        Line line = engine.lines.get(name);
        LockException outage = line == null ? null : line.outage();
        if (outage != null) {
            return outage;
        }
        String reason = engine.settings.maxWaiters() + " callers in this node wait for it (cdilock.max-waiters)";
        return new LockBusyException(name, holderOf(engine, name), reason);
    }

    private synchronized @Nullable LockException outage() {
        Bid first = bids.isEmpty() ? null : bids.get(0);
        return first != null && first.isInOutage() ? first.contender.unavailable(first.failure()) : null;
    }

    /** Describes a holder of the name, as far as this node knows one. */
    static String holderOf(Engine engine, String name) {
        Line line = engine.lines.get(name);
        return line == null ? Bid.UNKNOWN_HOLDER : line.holder();
    }

    private synchronized String holder() {
        if (!grants.isEmpty()) {
            return grants.get(0).holder();
        }
        return bids.isEmpty() ? Bid.UNKNOWN_HOLDER : bids.get(0).holder();
    }
}
