package dev.cdilock.testkit;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.node.Backend;
import dev.cdilock.internal.node.RedisBackend;
import dev.cdilock.internal.time.Scheduler;
import dev.cdilock.internal.time.Threads;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.event.Observes;

/**
 * Gives a Quarkus application under test a throw-away Redis for its locks, from its start to its stop. The build steps
 * of {@code lock-quarkus} make it a bean, by its name.
 */
final class QuarkusTestRedis implements Backend.Source {
    private final ProxiedRedis redis = ProxiedRedis.start();

    /** Before the settings are read, since a test's producers may ask its extension for the port. */
    void share(@Observes @Initialized(ApplicationScoped.class) Object event) {
        QuarkusTests.redis = redis;
    }

    /** Leaves out the settings that describe the application's own Redis: its login, TLS, Sentinels and replicas. */
    @Override
    public Backend open(LockSettings settings, Scheduler scheduler, Threads threads) {
        LockSettings forThisRedis = LockSettings.defaults()
                .withPrefix(settings.prefix())
                .withGrace(settings.grace())
                .withRecoveryWindow(settings.recoveryWindow());
        return RedisBackend.on(() -> redis.server().uriAt(redis.proxy().port()))
                .open(settings.nodeName().map(forThisRedis::withNodeName).orElse(forThisRedis), scheduler, threads);
    }

    @PreDestroy
    void stop() {
        QuarkusTests.redis = null;
        redis.close();
    }
}
