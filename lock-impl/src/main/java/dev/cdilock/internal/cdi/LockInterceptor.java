package dev.cdilock.internal.cdi;

import dev.cdilock.Locked;
import dev.cdilock.internal.cdi.boot.Deployment;
import dev.cdilock.internal.cdi.boot.DeploymentSource;
import dev.cdilock.internal.cdi.intercept.CallContext;
import dev.cdilock.internal.cdi.intercept.PendingCall;
import dev.cdilock.internal.cdi.plan.Plan;
import dev.cdilock.internal.guard.BuiltWith;
import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes the lock and gives it up. It runs after Jakarta Concurrency's {@code @Asynchronous} (+5), so on the body's
 * thread, and before {@code @Transactional} (+200), so the lock spans the commit.
 */
@Locked
@Interceptor
@Priority(Interceptor.Priority.PLATFORM_BEFORE + 150)
@BuiltWith(BuiltWith.THIS_API)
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
        CallContext context = deployment.calls();
        if (plan.database().insists()) {
            // A class that no event showed has not been checked at deployment.
            deployment.requireFence();
        }
        return deployment.platform().dispatch(new PendingCall(invocation, plan, names, context));
    }
}
