package dev.cdilock.internal.block;

import dev.cdilock.HeldLease;
import dev.cdilock.Leadership;
import dev.cdilock.Lease;
import dev.cdilock.LockRequest;
import dev.cdilock.internal.call.LockedCall;
import dev.cdilock.internal.call.TransactionRule;
import dev.cdilock.internal.engine.Hold;
import dev.cdilock.internal.engine.Request;
import dev.cdilock.internal.fence.Fence;
import dev.cdilock.internal.leader.TidyTask;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.locks.Lock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An engine's request, and the options that concern transactions. */
final class BlockRequest implements LockRequest {
    private final Request request;
    private final Surroundings surroundings;
    private final Joining joining;

    BlockRequest(Request request, Surroundings surroundings, Joining joining) {
        if (joining.insists()) {
            Fence.requireExclusive(request.options());
        }
        this.request = request;
        this.surroundings = surroundings;
        this.joining = joining;
    }

    @Override
    public LockRequest maxWait(Duration maxWait) {
        return with(request.maxWait(maxWait));
    }

    @Override
    public LockRequest lease(Duration lease) {
        return with(request.lease(lease));
    }

    @Override
    public LockRequest maxHold(Duration maxHold) {
        return with(request.maxHold(maxHold));
    }

    @Override
    public LockRequest minHold(Duration minHold) {
        return with(request.minHold(minHold));
    }

    @Override
    public LockRequest interruptOnLoss() {
        return with(request.interruptOnLoss());
    }

    @Override
    public LockRequest shared() {
        return with(request.shared());
    }

    @Override
    public LockRequest permits(int permits) {
        return with(request.permits(permits));
    }

    @Override
    public LockRequest take(int permits) {
        return with(request.take(permits));
    }

    @Override
    public LockRequest fair() {
        return with(request.fair());
    }

    @Override
    public LockRequest guardsDatabase(boolean guards) {
        return new BlockRequest(request, surroundings, joining.guarding(guards));
    }

    @Override
    public LockRequest fenced() {
        surroundings.requireFence().run();
        return new BlockRequest(request, surroundings, joining.insisting());
    }

    @Override
    public LockRequest outsideTransaction() {
        return new BlockRequest(request, surroundings, joining.onlyByHand());
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // It is the body's own result, or a future that can stand for it.
    public <T, X extends Exception> T call(Body<T, X> body) throws X {
        Block<X> block = new Block<>(Objects.requireNonNull(body, "body"), surroundings.rule(), joining);
        return (T) LockedCall.run(blocking().acquire(), block);
    }

    @Override
    public <X extends Exception> void run(Task<X> task) throws X {
        Objects.requireNonNull(task, "task");
        call(lease -> {
            task.run(lease);
            return true;
        });
    }

    @Override
    public HeldLease acquire() {
        Object takenIn = currentRequest();
        return handOut(blocking().acquire(), takenIn, false);
    }

    @Override
    public Optional<HeldLease> tryAcquire() {
        return tryAcquire(blocking(), false);
    }

    private Optional<HeldLease> tryAcquire(Request asked, boolean isReentrant) {
        Object takenIn = currentRequest();
        Optional<HeldLease> hold = asked.tryAcquire();
        return hold.isEmpty() ? hold : Optional.of(handOut((Hold) hold.get(), takenIn, isReentrant));
    }

    @Override
    public CompletionStage<HeldLease> acquireAsync() {
        requireUnfenced("acquireAsync");
        return request.acquireAsync();
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // It is the result of one of the two functions.
    public <T> T fillOnce(Supplier<Optional<T>> lookup, Function<Lease, T> loadAndStore) {
        requireUnfenced("fillOnce");
        TransactionRule rule = surroundings.rule();
        if (rule == null || !joining.isAutomatic()) {
            return blocking().fillOnce(lookup, loadAndStore);
        }
        Fill<T> fill = new Fill<>(lookup, loadAndStore, rule);
        return blocking().fill(lookup, hold -> (T) LockedCall.run(hold, fill));
    }

    @Override
    public Leadership lead(Task<?> task) {
        Objects.requireNonNull(task, "task");
        String name = request.names().get(0);
        TransactionRule rule = surroundings.rule();
        Task<?> term = rule == null ? task : new TidyTask(name, task, rule.transactions());
        return surroundings.candidates().stand(name, with(request.asCandidate()), term);
    }

    @Override
    public Lock asLock() {
        return new LockView(new ViewedRequest(), LockedViews.Mode.of(request), surroundings.lockedViews());
    }

    private Request blocking() {
        surroundings.beforeBlocking().run();
        return request;
    }

    /** Asked before the wait, so that it adds nothing to the time for which the lock is held. */
    private @Nullable Object currentRequest() {
        TransactionRule rule = surroundings.rule();
        return rule == null ? null : rule.requests().current();
    }

    /** An open lease may be given to another thread, so the one that took it is a stranger unless it is a view's. */
    private HeldLease handOut(Hold hold, @Nullable Object takenIn, boolean isReentrant) {
        try {
            if (!isReentrant) {
                hold.reenterOnlyIf(() -> false);
            }
            TransactionRule rule = surroundings.rule();
            return rule == null ? hold : OpenLease.of(hold, rule, joining, takenIn);
        } catch (Error full) {
            hold.abandon();
            throw full;
        }
    }

    private void requireUnfenced(String method) {
        if (joining.insists()) {
            throw new IllegalArgumentException(method + " is never fenced: drop fenced(), or use call or run");
        }
    }

    private LockRequest with(Request changed) {
        return new BlockRequest(changed, surroundings, joining);
    }

    private final class ViewedRequest implements LockView.Source {
        @Override
        public Optional<HeldLease> tryAcquire(Duration maxWait) {
            return BlockRequest.this.tryAcquire(blocking().maxWait(maxWait), true);
        }

        @Override
        public HeldLease acquire() {
            Object takenIn = currentRequest();
            return handOut(blocking().acquire(), takenIn, true);
        }

        @Override
        public boolean mayDeadlock() {
            TransactionRule rule = surroundings.rule();
            return (rule != null && rule.keepsAClosedLease())
                    || surroundings.engine().wasAnyTakenOnThisThread(request.names());
        }
    }
}
