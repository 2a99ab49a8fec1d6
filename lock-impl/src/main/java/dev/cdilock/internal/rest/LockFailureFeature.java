package dev.cdilock.internal.rest;

import jakarta.ws.rs.RuntimeType;
import jakarta.ws.rs.core.Feature;
import jakarta.ws.rs.core.FeatureContext;

/**
 * Registers the mapper and the check of resources. Jakarta REST loads this as a service, which, unlike a scanned {@code @Provider}, also reaches
 * an application that lists its classes, and is invisible to a server without Jakarta REST.
 */
public final class LockFailureFeature implements Feature {
    @Override
    public boolean configure(FeatureContext context) {
        if (context.getConfiguration().getRuntimeType() != RuntimeType.SERVER) {
            return false;
        }
        context.register(LockFailureMapper.class);
        context.register(new LockedResources());
        return true;
    }
}
