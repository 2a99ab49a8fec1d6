package dev.cdilock.internal.engine.lock;

import dev.cdilock.internal.store.Answer;
import dev.cdilock.internal.store.Demand;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Request;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.time.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One step of a {@link LocalLock}, and all that it knows of the world outside. It queues requests under the monitor,
 * and wakes and sends after it. Answers and timers come back as later changes.
 */
final class Change {
    final Store store;

    private final LocalLock lock;
    private final LocalLocks node;
    private final long now;
    private @Nullable List<Runnable> wakeUps;
    private @Nullable Outbox outbox;
    private @Nullable Chain chain;

    Change(LocalLock lock, LocalLocks node) {
        this.lock = lock;
        this.node = node;
        store = node.store;
        now = node.scheduler.now();
    }

    /** Wakes, and sends unless the caller has a round trip to do that in. */
    void finish(@Nullable RoundTrip trip) {
        wakeAll();
        if (outbox != null && trip != null) {
            trip.add(outbox);
        } else if (outbox != null) {
            outbox.send();
        }
    }

    void wakeAll() {
        if (wakeUps != null) {
            wakeUps.forEach(Runnable::run);
        }
    }

    /** When this change began, which is before any of its requests is sent. */
    long now() {
        return now;
    }

    /** Books a routine request of a queued bid, and returns the time until its next. */
    long bookRecheck() {
        return node.rechecks.book(now);
    }

    /** Returns the outage that ends the wait of a call which began then, if there is one. */
    @Nullable
    Failure outageEnding(long calledAt) {
        return node.outages.ending(lock.name(), calledAt, now);
    }

    boolean mayReclaim(long confirmedAt) {
        return store.mayReclaim(lock.name(), confirmedAt);
    }

    boolean refusesForShutdown(Waiter waiter) {
        return node.refusesForShutdown(waiter);
    }

    /** Returns the callers in this node that wait for the grant to end, and so have no place in the store. */
    @Nullable
    WaiterGroup waitingOut(String grantId) {
        return lock.waitingOut(grantId);
    }

    /** Leaves it to the chain to queue the request that this change makes. */
    void askThrough(Chain through) {
        chain = through;
    }

    void acquire(Bid bid, int attempt, Demand demand, Label label, BiConsumer<Answer, Change> onAnswer) {
        Request request = new Request(
                lock.name(), bid.id, attempt, bid.terms(), demand, label, bid::isStanding, asChange(onAnswer));
        if (chain != null) {
            chain.add(request);
        } else {
            queued(store.acquire(request));
        }
    }

    void renew(Renewal renewal, Label label, BiConsumer<Answer, Change> onAnswer) {
        queued(store.renew(lock.name(), renewal, label, asChange(onAnswer)));
    }

    void release(Release release, BiConsumer<Answer, Change> onAnswer) {
        queued(store.release(lock.name(), release.id, release.tombstone, release.unreceived, asChange(onAnswer)));
    }

    private Consumer<Answer> asChange(BiConsumer<Answer, Change> onAnswer) {
        LocalLock target = lock;
        return answer -> target.update(later -> onAnswer.accept(answer, later));
    }

    /** Only one round trip can be the caller's own, so an earlier outbox goes to a library thread at once. */
    private void queued(Outbox latest) {
        if (outbox != null && !outbox.equals(latest)) {
            outbox.send();
        }
        outbox = latest;
    }

    Scheduler.Timer at(long instant, Consumer<Change> step) {
        LocalLock target = lock;
        return node.scheduler.at(instant, () -> target.update(step));
    }

    /** Runs the task once the monitor is left, since a thread woken inside would run straight into it. */
    void wake(Runnable wakeUp) {
        if (wakeUps == null) {
            wakeUps = new ArrayList<>(2);
        }
        wakeUps.add(wakeUp);
    }
}
