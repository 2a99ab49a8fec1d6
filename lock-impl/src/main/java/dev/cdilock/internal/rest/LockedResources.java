package dev.cdilock.internal.rest;

import dev.cdilock.internal.cdi.DeploymentSource;
import dev.cdilock.internal.cdi.Plans;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;

/** Has each resource's locks checked at deployment. Payara shows a resource that has no scope to no CDI extension. */
final class LockedResources implements DynamicFeature {
    @Override
    public void configure(ResourceInfo resource, FeatureContext context) {
        Class<?> type = resource.getResourceClass();
        Plans plans;
        try {
            plans = CDI.current()
                    .select(DeploymentSource.class)
                    .get()
                    .deployment()
                    .plans();
        } catch (RuntimeException | LinkageError noCdiHere) {
            return;
        }
        if (type != null && !type.isInterface()) {
            plans.addIfUnseen(type);
        }
    }
}
