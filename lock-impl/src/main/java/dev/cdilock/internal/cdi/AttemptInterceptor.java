package dev.cdilock.internal.cdi;

import dev.cdilock.Locked;
import dev.cdilock.internal.cdi.boot.Deployment;
import dev.cdilock.internal.cdi.boot.DeploymentSource;
import dev.cdilock.internal.cdi.intercept.MethodCall;
import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import org.jspecify.annotations.Nullable;

/**
 * Lets no attempt of a {@code @Retry} start on a lost lease. Fault Tolerance runs inside the lock, at a priority that
 * can be configured, so this comes last of all. An application without Fault Tolerance does not get it.
 */
@Locked
@Interceptor
@Priority(Integer.MAX_VALUE - 1)
public class AttemptInterceptor extends LockedMethodInterceptor {
    public static final String RETRY = "org.eclipse.microprofile.faulttolerance.Retry";

    private static final long serialVersionUID = 1L;

    @Inject
    public AttemptInterceptor(DeploymentSource source) {
        super(source);
    }

    @Override
    @Nullable
    Object intercept(InvocationContext invocation, Deployment deployment) throws Exception {
        if (invocation.getContextData().get(MethodCall.KEY) instanceof MethodCall method) {
            method.call().hold().ensureValid();
        }
        return invocation.proceed();
    }
}
