package dev.cdilock.internal.cdi;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** An interceptor's way to its deployment: it survives passivation, and spares each call a trip through a proxy. */
final class DeploymentHandle implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The container's client proxy, which is serializable. */
    private final LockExtension extension;

    private transient volatile @Nullable Deployment deployment;

    DeploymentHandle(LockExtension extension) {
        this.extension = extension;
    }

    Deployment get() {
        Deployment known = deployment;
        if (known == null) {
            known = extension.deployment();
            deployment = known;
        }
        return known;
    }
}
