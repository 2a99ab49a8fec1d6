package dev.cdilock.internal.cdi.boot;

import dev.cdilock.LockSettings;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.DeploymentException;
import jakarta.inject.Singleton;
import java.util.Set;
import java.util.function.Supplier;

/** Decides which Redis holds an application's locks. There is no default: localhost would give each node its own. */
final class RedisSource {
    private static final Set<Class<?>> LASTING_SCOPES =
            Set.of(Singleton.class, ApplicationScoped.class, Dependent.class);

    private RedisSource() {}

    /**
     * Returns what makes the pool or client, or gives the settings if they name the Redis. It runs no producer yet.
     *
     * @throws DeploymentException if there is no Redis or more than one, saying what to add
     */
    static Supplier<?> find(ApplicationBeans application, LockSettings settings) {
        Bean<?> client = application.client().orElse(null);
        if (client != null) {
            return fromBean(application, client);
        }
        if (settings.redisUrl().isEmpty() && settings.redisNodes().isEmpty()) {
            throw new DeploymentException("cdi-lock found no Redis. Add a producer, such as"
                    + " @Produces @Singleton JedisPool pool() { ... }, or set cdilock.redis.url."
                    + " A producer that has a qualifier of its own also needs @LockRedis.");
        }
        return () -> settings;
    }

    private static Supplier<?> fromBean(ApplicationBeans application, Bean<?> client) {
        if (!LASTING_SCOPES.contains(client.getScope())) {
            throw new DeploymentException(
                    "The Redis client of cdi-lock must last as long as the application, but %s is @%s. Make it @Singleton."
                            .formatted(client, client.getScope().getSimpleName()));
        }
        ClassLoader applicationLoader = Thread.currentThread().getContextClassLoader();
        // While Redis is down the producer is tried again on a library thread, where it must find its configuration.
        return () -> {
            Thread thread = Thread.currentThread();
            ClassLoader before = thread.getContextClassLoader();
            thread.setContextClassLoader(applicationLoader);
            try {
                return application.instance(client);
            } finally {
                thread.setContextClassLoader(before);
            }
        };
    }
}
