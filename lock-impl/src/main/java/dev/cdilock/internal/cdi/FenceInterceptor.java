package dev.cdilock.internal.cdi;

import dev.cdilock.internal.fence.Fence;
import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import jakarta.transaction.Transactional;
import org.jspecify.annotations.Nullable;

/**
 * Shows the fence each method for which the container may begin a transaction, whether it is locked or not. It runs
 * inside {@code @Transactional} (+200), and before the {@link CommitInterceptor} raises the method's own fence. The
 * type of a {@code @Transactional} is part of its binding, so there is one subclass for each that can begin one.
 */
public abstract class FenceInterceptor extends LockedMethodInterceptor {
    private static final long serialVersionUID = 1L;
    private static final int PRIORITY = Interceptor.Priority.PLATFORM_BEFORE + 240;

    FenceInterceptor(DeploymentSource source) {
        super(source);
    }

    @Override
    @Nullable
    Object intercept(InvocationContext invocation, Deployment deployment) throws Exception {
        Fence fence = deployment.fenceIfStarted();
        return fence == null ? invocation.proceed() : fence.aroundTransactional(invocation::proceed);
    }

    @Transactional(Transactional.TxType.REQUIRED)
    @Interceptor
    @Priority(PRIORITY)
    public static class OnRequired extends FenceInterceptor {
        private static final long serialVersionUID = 1L;

        @Inject
        public OnRequired(DeploymentSource source) {
            super(source);
        }
    }

    @Transactional(Transactional.TxType.REQUIRES_NEW)
    @Interceptor
    @Priority(PRIORITY)
    public static class OnRequiresNew extends FenceInterceptor {
        private static final long serialVersionUID = 1L;

        @Inject
        public OnRequiresNew(DeploymentSource source) {
            super(source);
        }
    }

    @SessionBean
    @Interceptor
    @Priority(PRIORITY)
    public static class OnEjb extends FenceInterceptor {
        private static final long serialVersionUID = 1L;

        @Inject
        public OnEjb(DeploymentSource source) {
            super(source);
        }
    }
}
