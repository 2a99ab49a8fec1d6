package dev.cdilock.internal.engine;

import dev.cdilock.internal.store.Answer;
import dev.cdilock.internal.store.Demand;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Marks;
import dev.cdilock.internal.store.Outage;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.store.Refusal;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Request;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.store.Terms;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;

/** A store whose calls wait until a test answers them, in whatever order and however late it likes. */
final class ManualStore implements Store, Outbox {
    final Queue<Ask> asks = new ArrayDeque<>();
    final Queue<Extension> renewals = new ArrayDeque<>();
    final Queue<Removal> releases = new ArrayDeque<>();
    private final ManualScheduler time;
    long primaryChangedAt = Long.MIN_VALUE;
    long primaryConfirmedAt = Long.MAX_VALUE;
    Outage outage;
    int mostNamesInOrder = 1;
    boolean grantsToBlockedCallers;
    boolean hasAWindow = true;
    Runnable atTheNextRoundTrip;
    private int ids;

    record Ask(String name, String id, int number, Terms terms, Demand demand, Answering answer) {}

    record Extension(long sentAtMillis, Renewal renewal, Answering answer) {}

    record Removal(String id, boolean tombstone, boolean unreceived, Answering answer) {}

    record Answering(Consumer<Answer> engine) {
        void granted(long tokenBase, int take) {
            engine.accept(new Answer.Granted(tokenBase, take));
        }

        void refused(Refusal refusal) {
            engine.accept(refusal);
        }

        void skipped() {
            engine.accept(new Answer.Skipped());
        }

        void answered(boolean wasHeld) {
            engine.accept(new Answer.Found(wasHeld));
        }

        void failed(Failure failure) {
            engine.accept(failure);
        }
    }

    ManualStore(ManualScheduler time) {
        this.time = time;
    }

    @Override
    public String newId(Terms terms) {
        return "node." + ++ids;
    }

    @Override
    public Outbox acquire(Request request) {
        asks.add(new Ask(
                request.name(),
                request.id(),
                request.attempt(),
                request.terms(),
                request.demand(),
                new Answering(request.answer())));
        return this;
    }

    @Override
    public int mostNamesInOrder() {
        return mostNamesInOrder;
    }

    @Override
    public Outbox acquireInOrder(List<Request> requests) {
        requests.forEach(this::acquire);
        return this;
    }

    @Override
    public Outbox renew(String name, Renewal renewal, Label label, Consumer<Answer> answer) {
        renewals.add(new Extension(time.millis(), renewal, new Answering(answer)));
        return this;
    }

    @Override
    public Outbox release(String name, String id, boolean tombstone, boolean unreceived, Consumer<Answer> answer) {
        releases.add(new Removal(id, tombstone, unreceived, new Answering(answer)));
        return this;
    }

    @Override
    public Outbox raiseTokens(String name, long tokenBase) {
        throw new UnsupportedOperationException("only the fence raises tokens");
    }

    @Override
    public Marks marks() {
        throw new UnsupportedOperationException("the engine has no marks");
    }

    @Override
    public long primaryChangedAt() {
        return primaryChangedAt;
    }

    @Override
    public long primaryConfirmedAt() {
        return primaryConfirmedAt;
    }

    @Override
    public boolean mayReclaim(String name, long confirmedAt) {
        return hasAWindow && confirmedAt < primaryChangedAt;
    }

    @Override
    public boolean isReachable() {
        return outage == null;
    }

    @Override
    public Outage outage(String name) {
        return outage;
    }

    @Override
    public boolean pushesArrive() {
        return true;
    }

    @Override
    public void send() {}

    /** A caller that waits for a release would wait for ever on a clock that stands still. */
    @Override
    public void sendWithin(long nanos) {
        Runnable scripted = atTheNextRoundTrip;
        atTheNextRoundTrip = null;
        if (scripted != null) {
            scripted.run();
        }
        if (grantsToBlockedCallers && !asks.isEmpty()) {
            asks.remove().answer().granted(1, 1);
        }
        while (nanos > 0 && !releases.isEmpty()) {
            releases.remove().answer().answered(true);
        }
    }
}
