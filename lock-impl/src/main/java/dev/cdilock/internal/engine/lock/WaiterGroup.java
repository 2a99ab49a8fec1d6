package dev.cdilock.internal.engine.lock;

import dev.cdilock.internal.store.Demand;
import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Terms;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.ListIterator;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Waiters, in order, that compete in the store as one. While a group has waiters it has a bid, unless it is the backlog,
 * or is plain and waits out a valid grant.
 */
final class WaiterGroup {
    enum Kind {
        /** All exclusive waiters that are not fair. */
        PLAIN,
        /** Readers or permit takers on the same terms, which one grant can serve together. */
        POOL,
        /** Any other waiter, alone, with a ticket. */
        SINGLE,
        /** Those that will be single when their turn is near. */
        BACKLOG
    }

    final Kind kind;

    @SuppressWarnings("JdkObsolete") // an ArrayDeque that runs out of memory while it grows forgets its elements
    private final LinkedList<Waiter> waiters = new LinkedList<>();

    @Nullable
    Bid bid;

    @Nullable
    Grant grant;

    WaiterGroup(Kind kind) {
        this.kind = kind;
    }

    /** The oldest comes first, except that a waiter of a chain stays in front until its request is answered. */
    void add(Waiter waiter) {
        ListIterator<Waiter> place = waiters.listIterator(waiters.size());
        while (place.hasPrevious()) {
            Waiter before = place.previous();
            if (before.waitingSince() <= waiter.waitingSince() || before.followsAnother) {
                place.next();
                break;
            }
        }
        place.add(waiter);
        waiter.group = this;
    }

    void remove(Waiter waiter) {
        waiters.remove(waiter);
    }

    void giveToFirst(Grant granted, Change change) {
        Waiter first = waiters.element();
        change.wake(first.caller.wakeUp());
        first.accept(granted);
        waiters.remove();
    }

    /** Serves waiters in order for as long as the permits last. Readers need none. */
    void giveUpTo(int permits, Grant granted, Change change) {
        int left = permits;
        for (Waiter next = first(); next != null && (granted.isShared() || next.terms.take() <= left); next = first()) {
            left -= next.terms.take();
            giveToFirst(granted, change);
        }
    }

    /** Follows the answer to a request. Alone, a waiter of a chain would ask again ahead of the names before its own. */
    void endFollowing(boolean wasPassedOver, Change change) {
        Waiter first = first();
        if (first != null && first.followsAnother) {
            first.followsAnother = false;
            if (wasPassedOver) {
                change.wake(first.caller.wakeUp());
                first.drop();
                waiters.remove();
            }
        }
    }

    void refuseIf(Predicate<Waiter> which, Function<Waiter, RuntimeException> why, Change change) {
        for (Iterator<Waiter> each = waiters.iterator(); each.hasNext(); ) {
            Waiter waiter = each.next();
            if (which.test(waiter)) {
                change.wake(waiter.caller.wakeUp());
                waiter.refuse(why.apply(waiter));
                each.remove();
            }
        }
    }

    boolean any(Predicate<Waiter> which) {
        for (Waiter waiter : waiters) {
            if (which.test(waiter)) {
                return true;
            }
        }
        return false;
    }

    @Nullable
    Waiter first() {
        return waiters.peek();
    }

    /** The first waiter's terms, or null if there is no waiter. */
    @Nullable
    Terms wantedTerms() {
        return waiters.isEmpty() ? null : waiters.element().terms;
    }

    /** A group that has waited for less than one burst of hand-offs just goes to the back, which is cheaper. */
    Demand demand(long now, long standsMillis) {
        // The requests of a chain must be of one form, so the wait for earlier names does not count here.
        long waited = now - waiters.element().arrivedAt;
        boolean isTicketed = kind == Kind.SINGLE;
        long micros = isTicketed || waited > Ownership.BURST ? TimeUnit.NANOSECONDS.toMicros(waited) : 0;
        return new Demand(kind == Kind.POOL ? extra() : 0, isTicketed, micros, standsMillis);
    }

    /** What the waiters behind the first want, as far as it could be granted together with the first. */
    private int extra() {
        Terms first = waiters.element().terms;
        if (first.permits() == Terms.SHARED) {
            return waiters.size() - 1;
        }
        int wanted = 0;
        for (Waiter waiter : waiters) {
            if (waiter.terms.take() > first.permits() - wanted) {
                break;
            }
            wanted += waiter.terms.take();
        }
        return wanted - first.take();
    }

    Label label(long now, int othersBehind) {
        Caller first = waiters.element().caller;
        return new Label(first.method(), first.threadName(), 0, size() - 1 + othersBehind, longestWait(now));
    }

    long longestWait(long now) {
        return waiters.isEmpty() ? 0 : now - waiters.element().waitingSince();
    }

    Stream<Waiter> waiters() {
        return waiters.stream();
    }

    int size() {
        return waiters.size();
    }
}
