package dev.cdilock.internal.engine;

import dev.cdilock.internal.store.Demand;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.store.Refusal;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.store.Terms;
import dev.cdilock.internal.time.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries out the effects of one change: it queues requests under the monitor, and wakes and sends after it. */
final class Change implements Effects {
    private final LocalLock lock;
    private final Store store;
    private final NodeParts node;
    private long now;
    private @Nullable List<Runnable> wakeUps;
    private @Nullable Outbox outbox;

    /** An earlier change to the lock that an error cut short. */
    @Nullable
    Change unfinished;

    Change(LocalLock lock, NodeParts node) {
        this.lock = lock;
        this.node = node;
        store = node.store();
    }

    void begin() {
        now = node.scheduler().now();
    }

    /**
     * Wakes and sends, for the unfinished changes too. The calling thread may spend this long on making the round trip
     * itself.
     */
    void finish(long roundTripNanos) {
        for (Change each = this; each != null; each = each.unfinished) {
            for (int i = 0; each.wakeUps != null && i < each.wakeUps.size(); i++) {
                each.wakeUps.get(i).run();
            }
            each.wakeUps = null;
        }
        if (outbox != null && roundTripNanos > 0) {
            outbox.sendWithin(roundTripNanos);
        } else if (outbox != null) {
            outbox.send();
        }
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public String newId(Terms terms) {
        return store.newId(terms);
    }

    @Override
    public boolean pushesArrive() {
        return store.pushesArrive();
    }

    @Override
    public long bookRecheck() {
        return node.rechecks().book(now);
    }

    @Override
    public @Nullable Failure outageEnding(long calledAt) {
        return node.outages().ending(lock.name(), calledAt, now);
    }

    @Override
    public long primaryChangedAt() {
        return store.primaryChangedAt();
    }

    @Override
    public long primaryConfirmedAt() {
        return store.primaryConfirmedAt();
    }

    @Override
    public boolean mayReclaim(long confirmedAt) {
        return store.mayReclaim(lock.name(), confirmedAt);
    }

    @Override
    public boolean isShuttingDown() {
        return node.lifecycle().isShuttingDown();
    }

    @Override
    public int waitingOut(String grantId) {
        return lock.waitingOut(grantId);
    }

    @Override
    public void acquire(
            String id,
            int attempt,
            Terms terms,
            Demand demand,
            Label label,
            BooleanSupplier isWanted,
            BiConsumer<Answer, Effects> onAnswer) {
        queued(store.acquire(lock.name(), id, attempt, terms, demand, label, new Reply(lock, isWanted, onAnswer)));
    }

    @Override
    public void renew(Renewal renewal, Label label, BiConsumer<Answer, Effects> onAnswer) {
        queued(store.renew(lock.name(), renewal, label, new Reply(lock, () -> true, onAnswer)));
    }

    @Override
    public void release(String id, boolean tombstone, boolean unreceived, BiConsumer<Answer, Effects> onAnswer) {
        queued(store.release(lock.name(), id, tombstone, unreceived, new Reply(lock, () -> true, onAnswer)));
    }

    /** Only one round trip can be the caller's own, so an earlier outbox goes to a library thread at once. */
    private void queued(Outbox latest) {
        if (outbox != null && !outbox.equals(latest)) {
            outbox.send();
        }
        outbox = latest;
    }

    @Override
    public Scheduler.Timer at(long instant, Consumer<Effects> change) {
        LocalLock target = lock;
        return node.scheduler().at(instant, () -> target.update(change));
    }

    @Override
    public void wake(Runnable wakeUp) {
        if (wakeUps == null) {
            wakeUps = new ArrayList<>(2);
        }
        wakeUps.add(wakeUp);
    }

    /** Turns a request's answer into a change. */
    private static final class Reply implements Store.AcquireAnswer, Store.HeldAnswer {
        private final LocalLock lock;
        private final BooleanSupplier isWanted;
        private final BiConsumer<Answer, Effects> onAnswer;

        Reply(LocalLock lock, BooleanSupplier isWanted, BiConsumer<Answer, Effects> onAnswer) {
            this.lock = lock;
            this.isWanted = isWanted;
            this.onAnswer = onAnswer;
        }

        @Override
        public boolean isWanted() {
            return isWanted.getAsBoolean();
        }

        @Override
        public void granted(long tokenBase, int take) {
            deliver(new Answer.Granted(tokenBase, take));
        }

        @Override
        public void refused(Refusal refusal) {
            deliver(new Answer.Refused(refusal));
        }

        @Override
        public void answered(boolean wasHeld) {
            deliver(new Answer.Found(wasHeld));
        }

        @Override
        public void failed(Failure failure) {
            deliver(new Answer.Failed(failure));
        }

        private void deliver(Answer answer) {
            lock.update(effects -> onAnswer.accept(answer, effects));
        }
    }
}
