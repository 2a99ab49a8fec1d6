package dev.cdilock.internal.cdi;

import dev.cdilock.LockInspector;
import dev.cdilock.Locks;
import dev.cdilock.internal.cdi.boot.ArchiveObservers;
import dev.cdilock.internal.cdi.boot.ContextBeans;
import dev.cdilock.internal.cdi.boot.Deployment;
import dev.cdilock.internal.cdi.boot.DeploymentSource;
import dev.cdilock.internal.cdi.boot.FullContainer;
import dev.cdilock.internal.cdi.boot.FullDataAccess;
import dev.cdilock.internal.cdi.boot.FullPlatform;
import dev.cdilock.internal.cdi.plan.AnnotatedClass;
import dev.cdilock.internal.cdi.plan.InheritsLock;
import dev.cdilock.internal.cdi.plan.LockSources;
import dev.cdilock.internal.config.OptionalApi;
import dev.cdilock.internal.jpa.InjectionPoints;
import dev.cdilock.internal.monitor.Monitoring;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.AfterDeploymentValidation;
import jakarta.enterprise.inject.spi.AnnotatedType;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.BeforeBeanDiscovery;
import jakarta.enterprise.inject.spi.BeforeShutdown;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.enterprise.inject.spi.ProcessBean;
import jakarta.enterprise.inject.spi.ProcessInjectionPoint;
import jakarta.enterprise.inject.spi.ProcessInjectionTarget;
import jakarta.enterprise.inject.spi.ProcessManagedBean;
import jakarta.interceptor.Interceptor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Adds the library to an application. The container makes one for each application, and all state hangs from it.
 *
 * <p>Nothing in the jar is discovered and each bean is registered here, so that an interceptor runs once
 * however the jar is packaged. Containers may send the discovery events from several threads.
 */
public class LockExtension implements Extension, DeploymentSource {
    private final Map<Class<?>, AnnotatedType<?>> discovered = new ConcurrentHashMap<>();
    private final InjectionPoints dataSources = new InjectionPoints();
    private final ArchiveObservers archives = new ArchiveObservers();
    private volatile @Nullable Deployment deployment;
    private volatile @Nullable ContextBeans namedBeans;
    private volatile List<AnnotatedClass> namingBeans = List.of();
    private volatile boolean injected;

    void register(@Observes BeforeBeanDiscovery event, BeanManager beans) {
        ContextBeans named = new ContextBeans(beans);
        namedBeans = named;
        deployment = new Deployment(
                beans, new FullContainer(beans, named), new FullPlatform(new FullDataAccess(beans, dataSources)));
        List<Class<?>> classes = new ArrayList<>(
                List.of(LockInterceptor.class, CommitInterceptor.class, LockBeans.class, Lifetime.class));
        classes.addAll(JoinHook.beanClasses());
        if (OptionalApi.isPresent(AttemptInterceptor.RETRY)) {
            classes.add(AttemptInterceptor.class);
        }
        classes.addAll(Monitoring.beanClasses());
        for (Class<?> type : classes) {
            event.addAnnotatedType(beans.createAnnotatedType(type), type.getName());
        }
    }

    void noteType(@Observes ProcessAnnotatedType<?> event) {
        JoinHook.markIfEjb(event);
    }

    /** Late, so that it sees the annotations as other extensions have left them. */
    void markInheritedLocks(
            @Observes @Priority(Interceptor.Priority.PLATFORM_AFTER) ProcessAnnotatedType<?> event, BeanManager beans) {
        List<Method> inheriting = LockSources.methodsToMark(
                AnnotatedClass.of(event.getAnnotatedType()), new FullContainer(beans, namedBeans()));
        if (!inheriting.isEmpty()) {
            event.configureAnnotatedType()
                    .filterMethods(method -> inheriting.contains(method.getJavaMember()))
                    .forEach(method -> method.add(new InheritsLock.Literal()));
        }
    }

    /** Shows components that are not beans too, such as servlets and message-driven beans. */
    void noteComponent(@Observes ProcessInjectionTarget<?> event) {
        discovered.putIfAbsent(event.getAnnotatedType().getJavaClass(), event.getAnnotatedType());
        dataSources.note(event.getAnnotatedType());
    }

    void watchUserTransactions(@Observes ProcessInjectionTarget<?> event, BeanManager beans) {
        UserTransactionFields.watch(event, beans);
    }

    void noteBean(@Observes ProcessBean<?> event) {
        deployment().offer(event.getBean());
        namedBeans().offer(event.getBean());
        if (event instanceof ProcessManagedBean<?> managed) {
            discovered.put(managed.getAnnotatedBeanClass().getJavaClass(), managed.getAnnotatedBeanClass());
            archives.offer(managed.getAnnotatedBeanClass().getJavaClass());
        }
    }

    void noteInjection(@Observes ProcessInjectionPoint<?, ?> event) {
        InjectionPoint point = event.getInjectionPoint();
        dataSources.note(point);
        if (point.getType() == Locks.class || point.getType() == LockInspector.class) {
            injected = true;
        }
    }

    /** Comes before the container's own checks, which would stop at the first final method. */
    void checkMethods(@Observes AfterBeanDiscovery event) {
        List<AnnotatedClass> types =
                discovered.values().stream().map(AnnotatedClass::of).toList();
        discovered.clear();
        namingBeans = deployment().plans().addAllButThoseNamingBeans(types);
    }

    /** Last of all, since the application's own observers may migrate the schema. */
    void tryDatabaseAtTheEnd(@Observes AfterBeanDiscovery event) {
        archives.atTheEndOfTheStart(event, deployment()::applicationReady);
    }

    void hearOfTheStopFirst(@Observes AfterBeanDiscovery event) {
        archives.atTheBeginningOfTheStop(event, deployment()::applicationStopping);
    }

    /** Throws rather than adds its problem, since OpenWebBeans only logs the text of one that is added. */
    void checkSetup(@Observes AfterDeploymentValidation event) {
        deployment().plans().addAll(namingBeans);
        deployment().validate(injected);
        if (deployment().settings().guardsDatabase()) {
            deployment().plans().refuseUnseenTransactions();
        }
    }

    /** For a deployment that failed after the node had started, which gets no event from the application context. */
    void stop(@Observes BeforeShutdown event) {
        deployment().close();
    }

    @Override
    public Deployment deployment() {
        return Objects.requireNonNull(deployment, "The container has not started the extension");
    }

    private ContextBeans namedBeans() {
        return Objects.requireNonNull(namedBeans);
    }
}
