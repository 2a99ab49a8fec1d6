package dev.cdilock.internal.cdi.intercept;

import dev.cdilock.HeldLease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.internal.call.LockedCall;
import dev.cdilock.internal.call.Work;
import dev.cdilock.internal.cdi.plan.Findings;
import dev.cdilock.internal.cdi.plan.Plan;
import dev.cdilock.internal.engine.Engine;
import dev.cdilock.internal.engine.Hold;
import dev.cdilock.internal.store.Names;
import jakarta.interceptor.InvocationContext;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One invocation of a locked method, before it has its lock. */
public final class PendingCall {
    private final InvocationContext invocation;
    private final Plan plan;
    private final List<String> names;
    private final Engine engine;
    private final Skips skips;
    private final boolean timerFiresAgain;

    public PendingCall(InvocationContext invocation, Plan plan, List<String> names, Engine engine, Skips skips) {
        this.invocation = invocation;
        this.plan = plan;
        this.names = names;
        this.engine = engine;
        this.skips = skips;
        timerFiresAgain = Timers.firesAgain(invocation);
    }

    public boolean returnsStage() {
        return plan.result().isStage();
    }

    public boolean returnsUni() {
        return plan.result().isUni();
    }

    public String describe() {
        return Findings.describe(invocation.getMethod());
    }

    /** Waits for the lock on this thread, and runs the method under it. */
    public @Nullable Object run() throws Exception {
        return run(UnaryOperator.identity());
    }

    /** {@code around} wraps the method under the lock. It must turn a {@code Uni} into a stage that ends with it. */
    public @Nullable Object run(UnaryOperator<Work<Exception>> around) throws Exception {
        MethodCall method = method(around);
        Hold hold;
        try {
            hold = engine.acquire(Names.of(names), plan.options());
        } catch (LockException refusal) {
            return skipOrThrow(refusal);
        }
        return LockedCall.run(hold, method);
    }

    /** Waits for the lock on no thread. Give the lease to {@link #runUnder}, and a refusal to {@link #skipOrThrow}. */
    public CompletableFuture<HeldLease> acquireAsync() {
        return engine.acquireAsync(Names.of(names), plan.options());
    }

    /** The lease is the thread's current one while the method runs, but the thread cannot re-enter it. */
    public @Nullable Object runUnder(HeldLease lease, UnaryOperator<Work<Exception>> around) throws Exception {
        Hold hold = (Hold) lease;
        return LockedCall.run(
                hold,
                method(body -> around.apply(() -> {
                    // The lease may have waited a while for this thread.
                    hold.ensureValid();
                    hold.enterStack();
                    return body.run();
                })));
    }

    private MethodCall method(UnaryOperator<Work<Exception>> around) {
        return new MethodCall(invocation, around.apply(invocation::proceed), plan);
    }

    /** Returns the value of a call that skips its body after this refusal, or else throws the refusal. */
    public @Nullable Object skipOrThrow(LockException refusal) {
        if ((refusal instanceof LockBusyException && plan.skipIfBusy())
                || (refusal instanceof LockUnavailableException && plan.skipIfUnavailable())) {
            skips.report(invocation.getMethod(), plan.options().template(), refusal);
        } else if (timerFiresAgain || Timers.hasRunAt(invocation.getMethod())) {
            skips.reportMiss(invocation.getMethod(), plan.options().template(), refusal);
        } else {
            throw refusal;
        }
        return plan.result().isOptional() ? Optional.empty() : null;
    }
}
