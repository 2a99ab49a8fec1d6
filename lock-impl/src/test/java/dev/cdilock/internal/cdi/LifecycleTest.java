package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cdilock.LockLostException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.Locked;
import dev.cdilock.Locks;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.BeforeDestroyed;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.RedisClient;

class LifecycleTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    @ApplicationScoped
    public static class Service {
        @Locked(value = "name", maxWait = "10m")
        public void call(Runnable body) {
            body.run();
        }
    }

    @Dependent
    static class Observers {
        static final List<String> RAN = new CopyOnWriteArrayList<>();

        void start(@Observes @Initialized(ApplicationScoped.class) Object event, Service service) {
            service.call(() -> RAN.add("at start"));
        }

        void stop(@Observes @BeforeDestroyed(ApplicationScoped.class) Object event, Service service) {
            service.call(() -> RAN.add("at stop"));
        }
    }

    static class LockingProducer {
        @Produces
        @Singleton
        RedisClient client(Service service) {
            service.call(() -> {});
            throw new AssertionError("The body ran with no Redis");
        }
    }

    @Test
    void theApplicationsOwnStartAndStopObserversCanTakeLocks() {
        App.start(redis.settings(), Service.class, Observers.class).close();
        assertThat(Observers.RAN).containsExactly("at start", "at stop");
    }

    @Test
    void aProducerOfRedisThatTakesALockIsToldWhyItCannot() {
        assertThat(App.failure(null, Service.class, LockingProducer.class)).contains("while cdi-lock was starting");
    }

    @Test
    void shutdownFailsWaitersAndReleasesNothingUnderARunningBodyAndLeavesNoThread() throws Exception {
        Set<Thread> before = libraryThreads();
        App app = App.start(redis.settings().withGrace(Duration.ofMillis(500)), Service.class);
        Service service = app.get(Service.class);
        CompletableFuture<Void> entered = new CompletableFuture<>();
        CompletableFuture<Void> mayEnd = new CompletableFuture<>();
        FutureTask<?> holder = new FutureTask<>(
                () -> service.call(() -> {
                    entered.complete(null);
                    mayEnd.join();
                }),
                null);
        new Thread(holder).start();
        entered.get(30, TimeUnit.SECONDS);
        FutureTask<?> waiter = new FutureTask<>(() -> service.call(() -> {}), null);
        Thread waiting = new Thread(waiter);
        waiting.start();
        await().until(() -> waiting.getState() == Thread.State.TIMED_WAITING);

        app.close();

        assertThatThrownBy(() -> waiter.get(30, TimeUnit.SECONDS)).hasCauseInstanceOf(LockUnavailableException.class);
        assertThat("" + redis.server().command("KEYS", "*:lock:name")).contains(":lock:name");
        await().untilAsserted(() -> assertThat(before).containsAll(libraryThreads()));
        mayEnd.complete(null);
        assertThatThrownBy(() -> holder.get(30, TimeUnit.SECONDS)).hasCauseInstanceOf(LockLostException.class);
    }

    @Test
    void aSecondApplicationInheritsNothingFromTheFirst() {
        App.start(redis.settings().withPrefix("first"), Service.class).close();
        try (App app = App.start(redis.settings().withPrefix("second"), Service.class)) {
            Locks locks = app.locks();
            app.get(Service.class).call(() -> {
                assertThat(locks.current().isValid()).isTrue();
                assertThat("" + redis.server().command("KEYS", "*:lock:*")).contains("second:");
            });
        }
    }

    private static Set<Thread> libraryThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("cdilock-"))
                .collect(Collectors.toSet());
    }
}
