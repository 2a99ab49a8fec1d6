package dev.cdilock.internal.guard;

import dev.cdilock.Locked;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.AroundTimeout;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.io.Serializable;
import java.util.List;

/**
 * Refuses the locked calls of a class that deployment never saw, such as a JAX-RS resource with no scope on Payara. It
 * has no priority: {@link GuardExtension} enables it, and only in an application with no implementation.
 */
@Locked
@Interceptor
public class RefusingInterceptor implements Serializable {
    private static final long serialVersionUID = 1L;

    @AroundTimeout
    public Object aroundTimeout(InvocationContext invocation) {
        return aroundInvoke(invocation);
    }

    @AroundInvoke
    @SuppressWarnings("DoNotCallSuggester") // The container calls it.
    public Object aroundInvoke(InvocationContext invocation) {
        throw new IllegalStateException(Unlocked.refusal(
                List.of(invocation.getMethod().getDeclaringClass().getName()),
                Implementation.diagnose(invocation.getTarget().getClass().getClassLoader())));
    }
}
