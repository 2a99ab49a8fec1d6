package dev.cdilock.internal.engine;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockInterruptedException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.internal.engine.lock.Chain;
import dev.cdilock.internal.engine.lock.LocalLocks;
import dev.cdilock.internal.engine.lock.Refusals;
import dev.cdilock.internal.engine.lock.RoundTrip;
import dev.cdilock.internal.engine.lock.Share;
import dev.cdilock.internal.engine.lock.Wait;
import dev.cdilock.internal.engine.lock.Waiter;
import dev.cdilock.internal.store.Terms;
import dev.cdilock.internal.time.Scheduler;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One call's way to all of its names: in sorted order, under one deadline, all or nothing. Blocking, asynchronous and
 * filling callers all drive it with {@link #step}, from one thread at a time.
 */
public final class Acquisition {
    private final List<String> names;
    private final Terms terms;
    private final LocalLocks locks;
    private final Scheduler scheduler;
    private final Supplier<Hold> holds;
    private final @Nullable Thread thread;
    private final Thread asker;
    private final Events.Call events;
    private final long start;
    private final long deadline;
    private final long answerTimeout;

    private Hold hold;
    private @Nullable Wait wait;
    private @Nullable Chain chain;
    private long nextStepAt;

    Acquisition(Terms terms, LocalLocks locks, Supplier<Hold> holds, long start, long deadline) {
        this.terms = terms;
        this.locks = locks;
        this.holds = holds;
        this.start = start;
        this.deadline = deadline;
        scheduler = locks.scheduler;
        answerTimeout = locks.limits.answerTimeout();
        hold = holds.get();
        names = hold.names();
        thread = hold.thread();
        asker = thread != null ? thread : Thread.currentThread();
        events = hold.events;
        nextStepAt = deadline;
    }

    /** Blocks until the call has all its names, or throws with nothing held. */
    Hold await() {
        Hold held = null;
        while (held == null) {
            held = awaitUntil(Long.MAX_VALUE);
        }
        return held;
    }

    /** Like {@link #await}, but returns null at the instant, keeping the call's place. */
    @Nullable
    public Hold awaitUntil(long instant) {
        try {
            return stepUntil(instant);
        } catch (Error error) {
            hold.abandon();
            throw error;
        }
    }

    private @Nullable Hold stepUntil(long instant) {
        while (true) {
            Hold held = step();
            if (held != null) {
                return held;
            }
            long now = scheduler.now();
            if (now >= instant) {
                return null;
            }
            Wait current = wait;
            if (current != null && !current.waiter().isSettled()) {
                WaitingThread.pause(current, start, now, Math.min(instant, nextStepAt));
            }
        }
    }

    /**
     * Goes as far as it can. Returns null if it must wait for its wake-up or {@link #nextStepAt}. After an exception
     * nothing is held; after an {@code Error}, the driver must {@link #abandon} it.
     */
    @Nullable
    Hold step() {
        events.waiting();
        try {
            while (true) {
                while (hold.size() < names.size()) {
                    if (!takeNext(names.get(hold.size()))) {
                        return null;
                    }
                }
                String lapsed = hold.open();
                if (lapsed == null) {
                    break;
                }
                startOver(lapsed);
            }
        } catch (RuntimeException refusal) {
            abort(refusal);
            throw refusal;
        }
        events.granted(hold.openedAt() - start);
        return hold;
    }

    private boolean takeNext(String name) {
        Wait current = wait != null ? wait : join(name);
        Waiter waiter = current.waiter();
        // Read before the waiter, which by then has had its own answer.
        boolean isChainAnswered = chain != null && chain.isAnswered();
        if (!waiter.isSettled()) {
            if (thread != null && thread.isInterrupted()) {
                throw new LockInterruptedException(name);
            }
            if (scheduler.now() >= deadline) {
                nextStepAt = deadline + answerTimeout;
                current.lock().expire(waiter);
            }
        }
        RuntimeException refusal = waiter.refusal();
        if (refusal instanceof LockBusyException busy
                && thread != null
                && current.lock().wasTakenOn(thread)) {
            throw Refusals.busyForItsOwnThread(busy);
        }
        if (refusal != null) {
            // It was made on whichever thread settled the wait.
            refusal.fillInStackTrace();
            throw refusal;
        }
        if (collect(current)) {
            return true;
        }
        boolean isDropped = waiter.isDropped();
        if ((isDropped || isChainAnswered) && cancelChain()) {
            // Waiting for this name with a later one in hand could deadlock.
            leaveQueues();
            startOver(name);
            return true;
        }
        if (isDropped) {
            endWait();
        }
        return isDropped;
    }

    private Wait join(String name) {
        Wait next = chain == null ? null : chain.next();
        if (next != null) {
            wait = next;
            return next;
        }
        // A re-entry does not wait, so there is nothing to interrupt.
        if (thread != null && thread.isInterrupted() && !locks.isHeldBy(name, thread)) {
            throw new LockInterruptedException(name);
        }
        RoundTrip trip = new RoundTrip();
        next = startChain(trip);
        if (next == null) {
            next = locks.join(name, newWaiter(), trip);
        }
        wait = next;
        trip.make(thread == null ? 0 : deadline + answerTimeout - scheduler.now());
        return next;
    }

    /** Returns the wait for the next name, if that can be asked for together with those behind it. */
    private @Nullable Wait startChain(RoundTrip trip) {
        chain = null;
        if (names.size() - hold.size() == 1) {
            return null;
        }
        Chain started = new Chain(hold);
        chain = started;
        started.join(locks, names.subList(hold.size(), names.size()), this::newWaiter, trip);
        return started.next();
    }

    private Waiter newWaiter() {
        return new Waiter(hold, terms, asker, start, deadline);
    }

    /** Returns whether it had to give a name back. */
    private boolean cancelChain() {
        Chain cancelled = chain;
        chain = null;
        return cancelled != null && cancelled.cancel();
    }

    private boolean collect(Wait current) {
        Share share = current.waiter().share();
        if (share == null) {
            return false;
        }
        hold.add(current.lock(), share, current.waiter().token());
        endWait();
        return true;
    }

    private void endWait() {
        wait = null;
        nextStepAt = deadline;
    }

    /** A name that was granted meanwhile goes to the hold. */
    private void leaveQueues() {
        cancelChain();
        Wait current = wait;
        if (current != null) {
            current.lock().cancel(current.waiter());
            collect(current);
            endWait();
        }
    }

    /** A name lapsed before the caller had it, during a pause or the wait for a later name. No body starts on that. */
    private void startOver(String lapsed) {
        if (scheduler.now() >= deadline + answerTimeout) {
            throw new LockUnavailableException(lapsed, "its lease ran out before the caller could start", null);
        }
        hold.discard(0);
        hold = holds.get();
    }

    /** Tells whether someone else is known to hold the name that this call waits for. */
    public boolean isBehindAHolder() {
        Wait current = wait;
        return current != null && current.lock().knowsAHolder(current.waiter());
    }

    long deadline() {
        return deadline;
    }

    long nextStepAt() {
        return nextStepAt;
    }

    /** Leaves the queue and gives back whatever has been granted so far. */
    public void abort(RuntimeException why) {
        leaveQueues();
        long now = scheduler.now();
        hold.discard(thread == null ? 0 : Math.min(deadline, now) + answerTimeout - now);
        events.refused(now - start, why);
    }

    /** Like {@link #abort}, for a thread that is out of stack or heap. */
    public void abandon() {
        hold.abandon();
    }
}
