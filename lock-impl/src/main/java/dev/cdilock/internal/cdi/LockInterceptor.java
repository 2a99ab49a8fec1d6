package dev.cdilock.internal.cdi;

import dev.cdilock.LockBusyException;
import dev.cdilock.Locked;
import dev.cdilock.internal.engine.Hold;
import dev.cdilock.internal.guard.KnownOptions;
import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Takes the lock and gives it up. It runs after Jakarta Concurrency's {@code @Asynchronous} (+5), so on the body's
 * thread, and before {@code @Transactional} (+200), so the lock spans the commit.
 */
@Locked
@Interceptor
@Priority(Interceptor.Priority.PLATFORM_BEFORE + 150)
@KnownOptions({
    "value",
    "maxWait",
    "lease",
    "maxHold",
    "minHold",
    "skipIfBusy",
    "interruptOnLoss",
    "shared",
    "permits",
    "fair",
    "withPrefix",
    "withMaxWait",
    "withLease",
    "withGrace",
    "withReplicaAcks",
    "withMaxWaiters",
    "withNodeName",
    "withReadiness",
    "withRedisUrl"
})
public class LockInterceptor extends LockedMethodInterceptor {
    private static final long serialVersionUID = 1L;

    @Inject
    public LockInterceptor(DeploymentSource source) {
        super(source);
    }

    @Override
    @Nullable
    Object intercept(InvocationContext invocation, Deployment deployment) throws Exception {
        Plan plan = deployment.plans().of(invocation.getTarget().getClass(), invocation.getMethod());
        List<String> names = plan.names(invocation);
        Hold hold;
        try {
            hold = deployment.node().engine().acquire(names, plan.options());
        } catch (LockBusyException busy) {
            if (!plan.skipIfBusy()) {
                throw busy;
            }
            return plan.result() == Plan.Result.OPTIONAL ? Optional.empty() : null;
        }
        LockedCall call = null;
        try {
            call = new LockedCall(hold);
            return runLocked(invocation, plan, call, deployment.transactions() != null);
        } catch (Throwable failure) {
            if (call == null || !call.isFinished) {
                // The stack or the heap is too full to release it here.
                hold.abandon();
            }
            throw failure;
        }
    }

    private static @Nullable Object runLocked(
            InvocationContext invocation, Plan plan, LockedCall call, boolean hasTransactions) throws Exception {
        ContainerFuture container = null;
        Object result;
        try {
            if (hasTransactions) {
                invocation.getContextData().put(LockedCall.KEY, call);
            }
            if (plan.result() == Plan.Result.CONTAINER_STAGE) {
                container = ContainerFuture.replace();
            }
            result = invocation.proceed();
        } catch (Throwable failure) {
            call.threw(failure);
            throw failure;
        } finally {
            if (container != null) {
                container.restore();
            }
        }
        return finish(call, plan, container, result);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // An interceptor returns every result as an Object.
    private static @Nullable Object finish(
            LockedCall call, Plan plan, @Nullable ContainerFuture container, @Nullable Object result) {
        if (result == null && container != null && container.standIn().isDone()) {
            // A scheduled method may end its schedule by completing the future, and still return null.
            call.returnedStage(container.standIn(), container.callers());
            return null;
        }
        if (plan.result().isStage() && result instanceof CompletionStage<?> stage) {
            CompletableFuture<Object> callers = container != null ? container.callers() : futureLike(stage);
            call.returnedStage(stage, callers);
            return callers;
        }
        call.returned();
        return result;
    }

    /** A managed executor's future passes its executor and context on to the new one. */
    private static CompletableFuture<Object> futureLike(CompletionStage<?> stage) {
        return stage instanceof CompletableFuture<?> future
                ? future.toCompletableFuture().newIncompleteFuture()
                : new CompletableFuture<>();
    }
}
