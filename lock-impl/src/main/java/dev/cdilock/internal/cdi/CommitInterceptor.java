package dev.cdilock.internal.cdi;

import dev.cdilock.Locked;
import dev.cdilock.internal.cdi.boot.Deployment;
import dev.cdilock.internal.cdi.boot.DeploymentSource;
import dev.cdilock.internal.cdi.intercept.MethodCall;
import dev.cdilock.internal.cdi.plan.Findings;
import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import org.jspecify.annotations.Nullable;

/**
 * Runs inside {@code @Transactional} (+200), where the body's transaction can be seen, whoever began it. It keeps the
 * lock until that transaction ends, and lets it commit only under a valid lease.
 */
@Locked
@Interceptor
@Priority(Interceptor.Priority.PLATFORM_BEFORE + 250)
public class CommitInterceptor extends LockedMethodInterceptor {
    private static final long serialVersionUID = 1L;

    @Inject
    public CommitInterceptor(DeploymentSource source) {
        super(source);
    }

    @Override
    @Nullable
    Object intercept(InvocationContext invocation, Deployment deployment) throws Exception {
        if (!(invocation.getContextData().get(MethodCall.KEY) instanceof MethodCall method)) {
            throw new IllegalStateException(
                    Findings.describe(invocation.getMethod()) + " was reached without its lock, and does not run");
        }
        return method.aroundBody(deployment.transactionRule(), invocation::proceed);
    }
}
