package dev.cdilock.internal.cdi.intercept;

import dev.cdilock.internal.call.LockedCall;
import dev.cdilock.internal.call.Work;
import dev.cdilock.internal.cdi.plan.Plan;
import jakarta.interceptor.InvocationContext;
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
    private @Nullable LockedCall call;
    private @Nullable ContainerFuture container;

    MethodCall(InvocationContext invocation, Work<Exception> proceed, Plan plan) {
        this.invocation = invocation;
        this.proceed = proceed;
        this.plan = plan;
    }

    public LockedCall call() {
        return Objects.requireNonNull(call);
    }

    public boolean guardsDatabase() {
        return plan.database().guards();
    }

    /** Throws a loss while a transaction that is not JTA's can still roll back. A stage reports its own. */
    @Nullable
    public Object failingOnLoss(@Nullable Object result) {
        if (!plan.result().isStage() && !plan.result().isUni()) {
            call().hold().ensureValid();
        }
        return result;
    }

    @Override
    public @Nullable Object body(LockedCall call) throws Exception {
        this.call = call;
        if (!plan.result().isUni()) {
            return proceed();
        }
        // All subscriptions to one Uni share the invocation, and each must find its own call in the context data.
        synchronized (invocation) {
            return proceed();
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
