package dev.cdilock.internal.engine;

import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Terms;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Waiters, in order, that compete in the store as one. All plain waiters of a name are one group; any other waiter is a
 * group of its own. While a group has waiters it has either a valid grant, which they wait out, or a bid.
 *
 * <p>A waiter's wake-up is noted first, then it is settled, and then it is removed, so that no error loses it.
 */
final class WaiterGroup {
    @SuppressWarnings("JdkObsolete") // an ArrayDeque that runs out of memory while it grows forgets its elements
    private final LinkedList<Waiter> waiters = new LinkedList<>();

    @Nullable
    Bid bid;

    @Nullable
    Grant grant;

    void add(Waiter waiter) {
        waiters.add(waiter);
    }

    void removeIf(Predicate<Waiter> which) {
        waiters.removeIf(which);
    }

    void remove(Waiter waiter) {
        waiters.remove(waiter);
    }

    void giveToFirst(Grant granted, Effects effects) {
        Waiter first = waiters.element();
        effects.wake(first.caller.wakeUp);
        first.accept(granted);
        waiters.remove();
    }

    /** Refuses the waiters whose deadline is no later than the instant. */
    void refuseUpTo(long instant, Supplier<RuntimeException> why, Effects effects) {
        for (Iterator<Waiter> each = waiters.iterator(); each.hasNext(); ) {
            Waiter waiter = each.next();
            if (waiter.deadline <= instant) {
                effects.wake(waiter.caller.wakeUp);
                waiter.refuse(why.get());
                each.remove();
            }
        }
    }

    void refuseAll(Supplier<RuntimeException> why, Effects effects) {
        refuseUpTo(Long.MAX_VALUE, why, effects);
    }

    boolean anyWaitsPast(long instant) {
        for (Waiter waiter : waiters) {
            if (waiter.deadline > instant) {
                return true;
            }
        }
        return false;
    }

    /** Tells whether someone else is known to hold the name. */
    boolean knowsAHolder() {
        return grant != null || (bid != null && bid.state() == Bid.State.QUEUED);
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

    Label label() {
        return new Label(waiters.element().caller.options.method(), 0, waiters.size() - 1);
    }

    List<Waiter> waiters() {
        return List.copyOf(waiters);
    }

    int size() {
        return waiters.size();
    }
}
