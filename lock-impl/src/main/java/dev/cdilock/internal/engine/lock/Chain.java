package dev.cdilock.internal.engine.lock;

import dev.cdilock.internal.store.Answer;
import dev.cdilock.internal.store.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One caller's waits for several names that its node is not using, whose first requests share a round trip.
 *
 * <p>The store grants them in order, and stops at the first that it cannot grant. That one has its place in the queue,
 * and the waiters behind it are {@linkplain Waiter#isDropped dropped}. So the store sees what it would have seen of a
 * caller that asked name by name, and callers can neither deadlock nor starve any more than those.
 *
 * <p>A grant can still fail to count in the node, if it comes too late. Once the chain {@link #isAnswered}, its caller
 * must therefore {@link #cancel} what is behind a name that it still waits for.
 */
public final class Chain {
    private final Caller caller;
    private final List<Wait> waits = new ArrayList<>();
    private final List<Request> requests = new ArrayList<>();
    private int taken;
    private volatile boolean isAnswered;

    public Chain(Caller caller) {
        this.caller = caller;
    }

    /** Joins as many of the names as it can, from the first on, and queues their requests. It may be none. */
    public void join(LocalLocks locks, List<String> names, Supplier<Waiter> waiters, RoundTrip trip) {
        int most = Math.min(names.size(), locks.store.mostNamesInOrder());
        // A waiter that was refused at once has made no request.
        while (most > 1 && waits.size() < most && requests.size() == waits.size()) {
            Waiter waiter = waiters.get();
            waiter.followsAnother = !waits.isEmpty();
            LocalLock lock = locks.lockFor(names.get(waits.size()));
            if (!lock.joinIfUnused(waiter, this)) {
                break;
            }
            waits.add(new Wait(lock, waiter));
        }
        if (!requests.isEmpty()) {
            Request last = requests.remove(requests.size() - 1);
            requests.add(last.answeredBy(answer -> answered(last, answer)));
            trip.add(locks.store.acquireInOrder(requests));
        }
    }

    void add(Request request) {
        requests.add(request);
    }

    /** If the wake-up throws, the store answers again, which the request must not hear. */
    private void answered(Request last, Answer answer) {
        if (!isAnswered) {
            last.answer().accept(answer);
            isAnswered = true;
        }
        caller.wakeUp().run();
    }

    public boolean isAnswered() {
        return isAnswered;
    }

    /** Hands the next wait over to the caller, or returns null if there is none. */
    @Nullable
    public Wait next() {
        return taken < waits.size() ? waits.get(taken++) : null;
    }

    /** Ends the waits that were not handed over. Returns whether one of them had its name, which is given back. */
    public boolean cancel() {
        boolean hadAName = false;
        RoundTrip trip = new RoundTrip();
        for (Wait wait = next(); wait != null; wait = next()) {
            if (!wait.waiter().isSettled()) {
                wait.lock().cancel(wait.waiter());
            }
            Share share = wait.waiter().share();
            if (share != null) {
                hadAName = true;
                Receipt unused = wait.lock().leave(share, caller, trip);
            }
        }
        trip.make(0);
        return hadAName;
    }
}
