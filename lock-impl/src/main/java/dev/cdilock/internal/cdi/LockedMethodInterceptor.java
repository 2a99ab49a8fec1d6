package dev.cdilock.internal.cdi;

import dev.cdilock.internal.cdi.boot.Deployment;
import dev.cdilock.internal.cdi.boot.DeploymentSource;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.AroundTimeout;
import jakarta.interceptor.InvocationContext;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What the library's interceptors share: they treat calls and timeouts alike, and survive passivation. */
public abstract class LockedMethodInterceptor implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The container's client proxy, which is serializable. */
    private final DeploymentSource source;

    /** Spares each call a trip through the proxy. */
    private transient volatile @Nullable Deployment deployment;

    LockedMethodInterceptor(DeploymentSource source) {
        this.source = source;
    }

    @AroundTimeout
    public @Nullable Object aroundTimeout(InvocationContext invocation) throws Exception {
        return aroundInvoke(invocation);
    }

    @AroundInvoke
    public @Nullable Object aroundInvoke(InvocationContext invocation) throws Exception {
        Deployment known = deployment;
        if (known == null) {
            known = source.deployment();
            deployment = known;
        }
        return intercept(invocation, known);
    }

    abstract @Nullable Object intercept(InvocationContext invocation, Deployment deployment) throws Exception;
}
