package dev.cdilock.internal.quarkus;

import dev.cdilock.internal.cdi.boot.ContextBeans;
import dev.cdilock.internal.cdi.boot.Deployment;
import dev.cdilock.internal.cdi.boot.DeploymentSource;
import dev.cdilock.internal.config.SettingSource;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stands in for the portable extension: all of one application's state hangs from it, and ends with it. */
@Singleton
public final class QuarkusDeployment implements DeploymentSource {
    private final BeanManager beans;
    private final Releasers releasers = new Releasers();
    private final QuarkusDataAccess dataAccess = new QuarkusDataAccess();
    private volatile @Nullable Deployment deployment;

    @Inject
    QuarkusDeployment(BeanManager beans) {
        this.beans = beans;
    }

    /** Runs once the run-time settings are there, and before any observer of {@code StartupEvent}. */
    void prepare(List<String> classes, AnnotationChanges changes, boolean injected) {
        QuarkusContainer container =
                new QuarkusContainer(changes, new ContextBeans(beans), Optional.of(SettingSource.ofContainer()));
        Deployment prepared = new Deployment(beans, container, new QuarkusPlatform(beans, releasers, dataAccess));
        beans.getBeans(Object.class, Any.Literal.INSTANCE).forEach(prepared::offer);
        deployment = prepared;
        prepared.plans().addAll(container.classes(classes));
        prepared.validate(injected);
    }

    boolean isPrepared() {
        return deployment != null;
    }

    @Override
    public Deployment deployment() {
        Deployment prepared = deployment;
        if (prepared == null) {
            throw new IllegalStateException("A lock was used before Quarkus had read its run-time settings."
                    + " Observe StartupEvent in place of @Initialized(ApplicationScoped.class).");
        }
        return prepared;
    }

    /** Early, since the application's own observers may load entities and then take a lock. */
    void watchEntities(@Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) StartupEvent event) {
        dataAccess.watchPersistenceUnits();
    }

    /** Late, since the application's own observers may prepare what its producer of the Redis client needs. */
    void start(@Observes @Priority(Interceptor.Priority.LIBRARY_AFTER) StartupEvent event) {
        deployment().applicationStarted();
    }

    void tryDatabase(@Observes @Priority(Integer.MAX_VALUE) StartupEvent event) {
        deployment().applicationReady();
    }

    /** After the application's own observers, and before Quarkus waits for its worker threads, which may be waiters. */
    void stop(@Observes @Priority(Interceptor.Priority.LIBRARY_AFTER) ShutdownEvent event) {
        close();
    }

    /** A start that fails sends no {@code ShutdownEvent}. */
    @PreDestroy
    void close() {
        Deployment prepared = deployment;
        if (prepared != null) {
            prepared.close();
        }
        releasers.close();
    }
}
