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
import dev.cdilock.internal.once.OnceRule;
import dev.cdilock.internal.store.Names;
import jakarta.interceptor.InvocationContext;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One invocation of a locked method, before it has its lock. */
public final class PendingCall {
    private static final System.Logger LOG = System.getLogger(PendingCall.class.getName());

    private final InvocationContext invocation;
    private final Plan plan;
    private final List<String> names;
    private final CallContext context;
    private final Engine engine;
    private final Skips skips;
    private final boolean timerFiresAgain;

    public PendingCall(InvocationContext invocation, Plan plan, List<String> names, CallContext context) {
        this.invocation = invocation;
        this.plan = plan;
        this.names = names;
        if (plan.remember() != null) {
            OnceRule.requireMarkable(names, plan.options());
        }
        this.context = context;
        engine = context.engine();
        skips = context.skips();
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
        return plan.remember() != null && repeats() ? runOnceForATimer() : run(UnaryOperator.identity());
    }

    /** The next firing tries again, and a server may end a timer that throws. */
    private @Nullable Object runOnceForATimer() {
        TimerTransactions own = context.timerTransactions();
        try {
            return run(work -> own == null ? work : () -> own.around(work));
        } catch (Exception failure) {
            LOG.log(Level.WARNING, describe() + " failed, and runs again at its timer's next firing", failure);
            return plan.result().skipped();
        }
    }

    private boolean repeats() {
        return timerFiresAgain || Timers.hasRunAt(invocation.getMethod());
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
        return new MethodCall(invocation, around.apply(invocation::proceed), plan, context);
    }

    /** Returns the value of a call that skips its body after this refusal, or else throws the refusal. */
    public @Nullable Object skipOrThrow(LockException refusal) {
        if ((refusal instanceof LockBusyException && plan.skipIfBusy())
                || (refusal instanceof LockUnavailableException && plan.skipIfUnavailable())) {
            skips.report(invocation.getMethod(), plan.options().template(), refusal);
        } else if (repeats()) {
            skips.reportMiss(invocation.getMethod(), plan.options().template(), refusal);
        } else {
            throw refusal;
        }
        return plan.result().skipped();
    }
}
