package dev.cdilock.internal.cdi.boot;

import dev.cdilock.LockFence;
import dev.cdilock.LockListener;
import dev.cdilock.LockRedis;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.fence.OwnTransactions;
import dev.cdilock.internal.monitor.Adapter;
import dev.cdilock.internal.node.Backend;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.AmbiguousResolutionException;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.DeploymentException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import javax.sql.DataSource;

/**
 * The application's beans that the library uses: its Redis client, fence, settings and listeners. They are gathered from the
 * container's events, because a look-up from a library in an EAR's {@code lib} would not see into the EAR's modules.
 */
final class ApplicationBeans {
    private final BeanManager beans;
    private final Queue<Bean<?>> offered = new ConcurrentLinkedQueue<>();
    private final Queue<Runnable> disposals = new ConcurrentLinkedQueue<>();

    ApplicationBeans(BeanManager beans) {
        this.beans = beans;
    }

    void offer(Bean<?> bean) {
        if (isClient(bean)
                || has(bean, LockRedis.class)
                || has(bean, LockFence.class)
                || bean.getTypes().contains(Backend.Source.class)
                || bean.getTypes().contains(LockSettings.class)
                || bean.getTypes().contains(LockListener.class)
                || bean.getTypes().contains(OwnTransactions.class)
                || bean.getTypes().contains(RequestMark.class)
                || bean.getTypes().contains(Adapter.class)) {
            offered.add(bean);
        }
    }

    /** Returns the bean qualified {@code @LockRedis}, else the unqualified pool or client; throws if there are several. */
    Optional<Bean<?>> client() {
        Optional<Bean<?>> marked = one(
                bean -> has(bean, LockRedis.class),
                "Several beans are qualified @LockRedis",
                "Leave it on one of them");
        if (marked.isPresent() && !isClient(marked.get())) {
            throw new DeploymentException("The bean qualified @LockRedis is not a Jedis pool or client: " + marked.get()
                    + ". Produce a JedisPool, JedisSentinelPool, RedisClient, RedisSentinelClient, RedisClusterClient"
                    + " or JedisCluster.");
        }
        return marked.or(() -> one(
                bean -> isClient(bean) && has(bean, Default.class),
                "cdi-lock found several Redis pools or clients",
                "Add @LockRedis to the one that is to hold the locks"));
    }

    /** Returns the bean qualified {@code @LockFence}; throws if there are several, or it is of the wrong type. */
    Optional<Bean<?>> fenceDataSource() {
        Optional<Bean<?>> marked = one(
                bean -> has(bean, LockFence.class),
                "Several beans are qualified @LockFence",
                "Leave it on one of them");
        if (marked.isPresent() && !marked.get().getTypes().contains(DataSource.class)) {
            throw new DeploymentException("The bean qualified @LockFence is not a javax.sql.DataSource: " + marked.get()
                    + ". Produce the JTA data source that locked code writes to.");
        }
        return marked;
    }

    Optional<LockSettings> settings() {
        return one(
                        bean -> bean.getTypes().contains(LockSettings.class) && has(bean, Default.class),
                        "cdi-lock found several LockSettings beans",
                        "Keep one")
                .map(bean -> (LockSettings) instance(bean));
    }

    /** Returns what the test kit has put in the place of the application's Redis. */
    Optional<Backend.Source> testKitBackend() {
        return offered.stream()
                .filter(bean -> bean.getTypes().contains(Backend.Source.class))
                .findFirst()
                .map(bean -> reference(bean, Backend.Source.class));
    }

    List<LockListener> listeners() {
        return offered.stream()
                .filter(bean -> bean.getTypes().contains(LockListener.class))
                .map(bean -> reference(bean, LockListener.class))
                .toList();
    }

    /** The library's own monitoring beans, which Payara 6 puts in an archive that the extension's look-ups miss. */
    List<Bean<?>> adapters() {
        return offered.stream()
                .filter(bean -> bean.getTypes().contains(Adapter.class))
                .toList();
    }

    /** Returns another of the library's own beans. */
    <T> T own(Class<T> type) {
        return offered.stream()
                .filter(bean -> bean.getTypes().contains(type))
                .findFirst()
                .map(bean -> reference(bean, type))
                .orElseThrow(() -> new DeploymentException("The container has no bean of the type " + type.getName()));
    }

    /** Returns the object itself and not a proxy, which Jedis's classes do not allow. */
    <T> T instance(Bean<T> bean) {
        CreationalContext<T> context = beans.createCreationalContext(bean);
        T instance = beans.getContext(bean.getScope()).get(bean, context);
        if (instance == null) {
            throw new DeploymentException(bean + " produced null. Return an object, or remove the producer.");
        }
        if (bean.getScope() == Dependent.class) {
            disposals.add(() -> bean.destroy(instance, context));
        }
        return instance;
    }

    /** Destroys the {@code @Dependent} objects that were made for the library, as the container does for any bean. */
    void destroyDependents() {
        for (Runnable disposal = disposals.poll(); disposal != null; disposal = disposals.poll()) {
            disposal.run();
        }
    }

    <T> T reference(Bean<?> bean, Class<T> type) {
        return type.cast(
                beans.isNormalScope(bean.getScope())
                        ? beans.getReference(bean, type, beans.createCreationalContext(bean))
                        : instance(bean));
    }

    /** Alternatives win as they would at an injection point. */
    private Optional<Bean<?>> one(Predicate<Bean<?>> wanted, String problem, String fix) {
        Set<Bean<?>> candidates = new HashSet<>(offered);
        candidates.removeIf(wanted.negate());
        try {
            return candidates.isEmpty() ? Optional.empty() : Optional.ofNullable(beans.resolve(candidates));
        } catch (AmbiguousResolutionException e) {
            List<String> names =
                    candidates.stream().map(Object::toString).sorted().toList();
            throw new DeploymentException(problem + ":\n  - " + String.join("\n  - ", names) + "\n" + fix + ".", e);
        }
    }

    private static boolean isClient(Bean<?> bean) {
        return bean.getTypes().stream().map(Type::getTypeName).anyMatch(RedisClients::include);
    }

    private static boolean has(Bean<?> bean, Class<? extends Annotation> qualifier) {
        return bean.getQualifiers().stream().anyMatch(qualifier::isInstance);
    }
}
