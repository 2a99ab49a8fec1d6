package dev.cdilock.internal.rest;

import dev.cdilock.internal.cdi.boot.Deployment;
import dev.cdilock.internal.cdi.boot.DeploymentSource;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;

/** Has each resource's locks checked at deployment. Payara shows a resource that has no scope to no CDI extension. */
final class LockedResources implements DynamicFeature {
    @Override
    public void configure(ResourceInfo resource, FeatureContext context) {
        Class<?> type = resource.getResourceClass();
        Deployment deployment;
        try {
            deployment = CDI.current().select(DeploymentSource.class).get().deployment();
        } catch (RuntimeException | LinkageError noCdiHere) {
            return;
        }
        try {
            if (type != null && !type.isInterface()) {
                deployment.plans().addIfUnseen(type);
            }
        } catch (RuntimeException refused) {
            // The node has started by now, and Payara tells no extension of a deployment that fails this late.
            deployment.close();
            throw refused;
        }
    }
}
