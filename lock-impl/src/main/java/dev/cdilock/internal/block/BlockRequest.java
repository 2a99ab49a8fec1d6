package dev.cdilock.internal.block;

import dev.cdilock.HeldLease;
import dev.cdilock.Leadership;
import dev.cdilock.Lease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockRequest;
import dev.cdilock.internal.call.LockedCall;
import dev.cdilock.internal.call.TransactionRule;
import dev.cdilock.internal.engine.Hold;
import dev.cdilock.internal.engine.Options;
import dev.cdilock.internal.fence.Fence;
import dev.cdilock.internal.leader.TidyTask;
import dev.cdilock.internal.once.OnceRule;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.locks.Lock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Names and their options, and each way to take them. */
final class BlockRequest implements LockRequest {
    private final BlockContext context;
    private final List<String> names;
    private final Options options;
    private final Joining joining;

    BlockRequest(BlockContext context, List<String> names, Options options, Joining joining) {
        if (joining.insists()) {
            Fence.requireExclusive(options);
        }
        this.context = context;
        this.names = names;
        this.options = options;
        this.joining = joining;
    }

    @Override
    public LockRequest maxWait(Duration maxWait) {
        return with(options.maxWait(Objects.requireNonNull(maxWait, "maxWait")));
    }

    @Override
    public LockRequest lease(Duration lease) {
        return with(options.lease(Objects.requireNonNull(lease, "lease")));
    }

    @Override
    public LockRequest maxHold(Duration maxHold) {
        return with(options.maxHold(Objects.requireNonNull(maxHold, "maxHold")));
    }

    @Override
    public LockRequest minHold(Duration minHold) {
        return with(options.minHold(Objects.requireNonNull(minHold, "minHold")));
    }

    @Override
    public LockRequest interruptOnLoss() {
        return with(options.interruptOnLoss());
    }

    @Override
    public LockRequest shared() {
        return with(options.shared());
    }

    @Override
    public LockRequest permits(int permits) {
        return with(options.permits(permits));
    }

    @Override
    public LockRequest take(int permits) {
        return with(options.take(permits));
    }

    @Override
    public LockRequest fair() {
        return with(options.fair());
    }

    @Override
    public LockRequest guardsDatabase(boolean guards) {
        return new BlockRequest(context, names, options, joining.guarding(guards));
    }

    @Override
    public LockRequest fenced() {
        context.requireFence().run();
        return new BlockRequest(context, names, options, joining.insisting());
    }

    @Override
    public LockRequest outsideTransaction() {
        return new BlockRequest(context, names, options, joining.onlyByHand());
    }

    @Override
    public <T, X extends Exception> T call(Body<T, X> body) throws X {
        return call(optionsFor(Objects.requireNonNull(body, "body")), body);
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // It is the body's own result, or a future that can stand for it.
    private <T, X extends Exception> T call(Options waiting, Body<T, X> body) throws X {
        Block<X> block = new Block<>(body, context.rule(), joining);
        return (T) LockedCall.run(block(waiting), block);
    }

    @Override
    public <X extends Exception> void run(Task<X> task) throws X {
        Objects.requireNonNull(task, "task");
        call(optionsFor(task), lease -> {
            task.run(lease);
            return true;
        });
    }

    @Override
    public <X extends Exception> boolean runOnce(Duration remember, Task<X> task) throws X {
        OnceRule.requireMarkable(names, options);
        OnceBlock<X> block = new OnceBlock<>(
                Objects.requireNonNull(task, "task"), OnceRule.checked(remember), context.once(), joining);
        return Boolean.TRUE.equals(LockedCall.run(block(optionsFor(task)), block));
    }

    @Override
    public HeldLease acquire() {
        Object takenIn = currentRequest();
        return handOut(block(options), takenIn, false);
    }

    @Override
    public Optional<HeldLease> tryAcquire() {
        return tryAcquire(options.maxWait() != null ? options : options.maxWait(Duration.ZERO), false);
    }

    private Optional<HeldLease> tryAcquire(Options waiting, boolean isReentrant) {
        Object takenIn = currentRequest();
        Hold hold;
        try {
            hold = block(waiting);
        } catch (LockBusyException busy) {
            return Optional.empty();
        }
        try {
            return Optional.of(handOut(hold, takenIn, isReentrant));
        } catch (Error full) {
            hold.abandon();
            throw full;
        }
    }

    @Override
    public CompletionStage<HeldLease> acquireAsync() {
        requireUnfenced("acquireAsync");
        if (options.interrupts()) {
            throw new IllegalArgumentException(
                    "interruptOnLoss needs a thread, and acquireAsync has none: use onLost instead");
        }
        return context.engine().acquireAsync(names, options);
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // It is the result of one of the two functions.
    public <T> T fillOnce(Supplier<Optional<T>> lookup, Function<Lease, T> loadAndStore) {
        requireUnfenced("fillOnce");
        context.beforeBlocking().run();
        if (!options.exclusive()) {
            throw new IllegalArgumentException("fillOnce admits one loader, so it cannot be shared or have permits");
        }
        return lookup.get().orElseGet(() -> {
            Fill<T> fill = new Fill<>(lookup, loadAndStore, joining.isAutomatic() ? context.rule() : null);
            return context.fills()
                    .fill(names, optionsFor(loadAndStore), lookup, hold -> (T) LockedCall.run(hold, fill));
        });
    }

    @Override
    public Leadership lead(Task<?> task) {
        Objects.requireNonNull(task, "task");
        String name = names.get(0);
        TransactionRule rule = context.rule();
        Task<?> term = rule == null ? task : new TidyTask(name, task, rule.transactions());
        return context.candidates().stand(name, with(asCandidate()), term);
    }

    /** Returns the options of a candidate for leader, or throws what its first acquire would. */
    private Options asCandidate() {
        if (!options.exclusive()) {
            throw new IllegalArgumentException("lead elects one leader, so it cannot be shared or have permits");
        }
        if (options.maxHold() != null) {
            throw new IllegalArgumentException("lead keeps the lock until its task has ended, so it cannot have a"
                    + " maxHold: let the task return when its term is over");
        }
        var unused = options.terms(context.engine().settings());
        return options.origin(Options.LEADER, Options.LEADER)
                .maxWait(Options.LONGEST)
                .interruptOnLoss();
    }

    @Override
    public Lock asLock() {
        return new LockView(new ViewedRequest(), LockedViews.Mode.of(names, options), context.lockedViews());
    }

    /** Takes the application's own lambda, after which metrics name the block. */
    private Options optionsFor(Object body) {
        return context.engine().tellsBlocksApart() ? options.body(body.getClass()) : options;
    }

    private Hold block(Options waiting) {
        context.beforeBlocking().run();
        return context.engine().acquire(names, waiting);
    }

    /** Asked before the wait, so that it adds nothing to the time for which the lock is held. */
    private @Nullable Object currentRequest() {
        TransactionRule rule = context.rule();
        return rule == null ? null : rule.requests().current();
    }

    /** An open lease may be given to another thread, so the one that took it is a stranger unless it is a view's. */
    private HeldLease handOut(Hold hold, @Nullable Object takenIn, boolean isReentrant) {
        try {
            if (!isReentrant) {
                hold.reenterOnlyIf(() -> false);
            }
            TransactionRule rule = context.rule();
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

    private LockRequest with(Options changed) {
        return new BlockRequest(context, names, changed, joining);
    }

    private final class ViewedRequest implements LockView.Source {
        @Override
        public Optional<HeldLease> tryAcquire(Duration maxWait) {
            return BlockRequest.this.tryAcquire(options.maxWait(maxWait), true);
        }

        @Override
        public HeldLease acquire() {
            Object takenIn = currentRequest();
            return handOut(block(options), takenIn, true);
        }

        @Override
        public boolean mayDeadlock() {
            TransactionRule rule = context.rule();
            return (rule != null && rule.keepsAClosedLease())
                    || names.stream()
                            .anyMatch(name -> context.engine().locks().wasTakenOn(name, Thread.currentThread()));
        }
    }
}
