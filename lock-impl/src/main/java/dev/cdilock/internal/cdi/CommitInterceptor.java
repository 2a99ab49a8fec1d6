package dev.cdilock.internal.cdi;

import dev.cdilock.LockLostException;
import dev.cdilock.Locked;
import dev.cdilock.internal.jta.Transactions;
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
        Transactions transactions = deployment.transactions();
        if (transactions == null) {
            return invocation.proceed();
        }
        if (!(invocation.getContextData().get(LockedCall.KEY) instanceof LockedCall call)) {
            throw new IllegalStateException(
                    Findings.describe(invocation.getMethod()) + " was reached without its lock, and does not run");
        }
        transactions.join(call);
        Object result;
        try {
            call.ensureValid();
            result = invocation.proceed();
        } catch (Throwable failure) {
            afterBody(call, transactions);
            throw failure;
        }
        LockLostException lost = afterBody(call, transactions);
        if (lost != null) {
            throw lost;
        }
        return result;
    }

    /** Returns the loss if it has cost the body its transaction. */
    private static @Nullable LockLostException afterBody(LockedCall call, Transactions transactions) {
        call.endBody();
        // Joining again puts a check behind the callbacks that the body added, such as a persistence context's flush,
        // and covers a transaction that the body began and left open.
        if (!transactions.join(call)) {
            return null;
        }
        LockLostException lost = call.loss();
        if (lost != null) {
            // An exception alone would not do: checked ones, and those in dontRollbackOn, let the transaction commit.
            transactions.preventCommit();
        }
        return lost;
    }
}
