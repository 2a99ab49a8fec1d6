package dev.cdilock.internal.cdi.intercept;

import dev.cdilock.internal.call.LockedCall;
import dev.cdilock.internal.call.TransactionRule;
import dev.cdilock.internal.call.Work;
import dev.cdilock.internal.cdi.plan.Plan;
import dev.cdilock.internal.once.OnceCall;
import jakarta.interceptor.InvocationContext;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One invocation of a locked method, once it has its lock. */
public final class MethodCall implements LockedCall.Invocation<Exception> {
    /** The entry of the invocation's context data that takes it from the outer interceptor to the inner. */
    public static final String KEY = MethodCall.class.getName();

    private final InvocationContext invocation;
    private final Work<Exception> proceed;
    private final Plan plan;
    private final CallContext context;
    private @Nullable LockedCall call;
    private @Nullable OnceCall once;
    private @Nullable ContainerFuture container;

    MethodCall(InvocationContext invocation, Work<Exception> proceed, Plan plan, CallContext context) {
        this.invocation = invocation;
        this.proceed = proceed;
        this.plan = plan;
        this.context = context;
    }

    public LockedCall call() {
        return Objects.requireNonNull(call);
    }

    /** Runs the rest of the chain, from the interceptor that sees the method's own transaction. */
    public @Nullable Object aroundBody(@Nullable TransactionRule rule, Work<Exception> body) throws Exception {
        if (once != null) {
            Object result = once.aroundBody(body);
            if (!once.hasRun()) {
                context.skips().countDone(plan.options().template());
                return plan.result().skipped();
            }
            return rule == null ? failingOnLoss(result) : result;
        }
        return rule == null
                ? failingOnLoss(body.run())
                : rule.guard(call(), plan.database().guards()).aroundBody(body);
    }

    /** Throws a loss while a transaction that is not JTA's can still roll back. A stage reports its own. */
    private @Nullable Object failingOnLoss(@Nullable Object result) {
        if (!plan.result().isStage() && !plan.result().isUni()) {
            call().hold().ensureValid();
        }
        return result;
    }

    @Override
    public @Nullable Object body(LockedCall call) throws Exception {
        this.call = call;
        Duration remember = plan.remember();
        if (remember != null) {
            return proceedOnce(
                    context.once().start(call, remember, plan.database().guards(), true));
        }
        if (!plan.result().isUni()) {
            return proceed();
        }
        // All subscriptions to one Uni share the invocation, and each must find its own call in the context data.
        synchronized (invocation) {
            return proceed();
        }
    }

    private @Nullable Object proceedOnce(OnceCall started) throws Exception {
        once = started;
        boolean hasReturned = false;
        try {
            Object result = proceed();
            hasReturned = true;
            return result;
        } finally {
            started.finish(hasReturned);
        }
    }

    private @Nullable Object proceed() throws Exception {
        invocation.getContextData().put(KEY, this);
        if (plan.result() == Plan.Result.CONTAINER_STAGE) {
            container = ContainerFuture.replace();
        }
        try {
            return proceed.run();
        } finally {
            if (container != null) {
                container.restore();
            }
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // An interceptor returns every result as an Object.
    public @Nullable Object finish(LockedCall call, @Nullable Object result) {
        if (result == null && container != null && container.standIn().isDone()) {
            // A scheduled method may end its schedule by completing the future, and still return null.
            call.returnedStage(container.standIn(), container.callers());
            return null;
        }
        if ((plan.result().isStage() || plan.result().isUni()) && result instanceof CompletionStage<?> stage) {
            CompletableFuture<Object> callers = container != null ? container.callers() : LockedCall.futureLike(stage);
            call.returnedStage(stage, callers);
            return callers;
        }
        call.returned();
        return result;
    }
}
