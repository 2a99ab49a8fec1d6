package dev.cdilock.internal.cdi;

import dev.cdilock.internal.call.TransactionRule;
import dev.cdilock.internal.cdi.boot.Deployment;
import dev.cdilock.internal.cdi.boot.DeploymentSource;
import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import jakarta.transaction.Transactional;
import org.jspecify.annotations.Nullable;

/**
 * Shows the thread's leases each method for which the container may begin a transaction, whether it is locked or not. It runs
 * inside {@code @Transactional} (+200), and before the {@link CommitInterceptor} joins the method's own lease. The
 * type of a {@code @Transactional} is part of its binding, so there is one subclass for each that can begin one.
 */
public abstract class JoinInterceptor extends LockedMethodInterceptor {
    private static final long serialVersionUID = 1L;
    private static final int PRIORITY = Interceptor.Priority.PLATFORM_BEFORE + 240;

    JoinInterceptor(DeploymentSource source) {
        super(source);
    }

    @Override
    @Nullable
    Object intercept(InvocationContext invocation, Deployment deployment) throws Exception {
        TransactionRule rule = deployment.transactionRule();
        return rule == null ? invocation.proceed() : rule.aroundTransactional(invocation::proceed);
    }

    @Transactional(Transactional.TxType.REQUIRED)
    @Interceptor
    @Priority(PRIORITY)
    public static class OnRequired extends JoinInterceptor {
        private static final long serialVersionUID = 1L;

        @Inject
        public OnRequired(DeploymentSource source) {
            super(source);
        }
    }

    @Transactional(Transactional.TxType.REQUIRES_NEW)
    @Interceptor
    @Priority(PRIORITY)
    public static class OnRequiresNew extends JoinInterceptor {
        private static final long serialVersionUID = 1L;

        @Inject
        public OnRequiresNew(DeploymentSource source) {
            super(source);
        }
    }

    @SessionBean
    @Interceptor
    @Priority(PRIORITY)
    public static class OnEjb extends JoinInterceptor {
        private static final long serialVersionUID = 1L;

        @Inject
        public OnEjb(DeploymentSource source) {
            super(source);
        }
    }
}
