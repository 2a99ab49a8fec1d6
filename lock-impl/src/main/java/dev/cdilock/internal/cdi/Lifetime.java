package dev.cdilock.internal.cdi;

import dev.cdilock.internal.cdi.boot.Deployment;
import dev.cdilock.internal.cdi.boot.DeploymentSource;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.BeforeDestroyed;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.interceptor.Interceptor;

/** Runs the node for as long as the application runs. Quarkus sends these events too early and too late for that. */
@Dependent
public class Lifetime {
    private final Deployment deployment;

    @Inject
    public Lifetime(DeploymentSource source) {
        deployment = source.deployment();
    }

    /** Late, since the application's own observers may prepare what its producer of the Redis client needs. */
    public void start(
            @Observes @Priority(Interceptor.Priority.LIBRARY_AFTER) @Initialized(ApplicationScoped.class)
                    Object event) {
        deployment.applicationStarted();
    }

    /** After the application's own observers, which may take locks, and before its Redis client is disposed of. */
    public void stop(
            @Observes @Priority(Interceptor.Priority.LIBRARY_AFTER) @BeforeDestroyed(ApplicationScoped.class)
                    Object event) {
        deployment.close();
    }
}
