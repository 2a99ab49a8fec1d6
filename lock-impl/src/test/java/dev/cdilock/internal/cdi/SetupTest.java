package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cdilock.LockRedis;
import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.Locked;
import dev.cdilock.Locks;
import dev.cdilock.testkit.LockTestExtension;
import dev.cdilock.testkit.RedisServer;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Alternative;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.inject.Scope;
import jakarta.inject.Singleton;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.microprofile.config.spi.ConfigProviderResolver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.RedisClient;

/** How an application's Redis and settings are found. Each candidate uses a database of its own. */
@SuppressWarnings("deprecation") // JedisPool
class SetupTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    private static final List<JedisPool> POOLS = new CopyOnWriteArrayList<>();

    @ApplicationScoped
    public static class Service {
        @Locked(value = "name", maxWait = "0")
        public <T> T call(Supplier<T> body) {
            return body.get();
        }
    }

    static class Pool {
        @Produces
        @Singleton
        JedisPool pool() {
            return poolOn(1);
        }
    }

    static class Client {
        @Produces
        @Singleton
        RedisClient client() {
            return RedisClient.create(redis.uri().resolve("/2"));
        }

        void close(@Disposes RedisClient client) {
            client.close();
        }
    }

    static class MarkedPool {
        @Produces
        @LockRedis
        @Singleton
        JedisPool pool() {
            return poolOn(3);
        }
    }

    @Alternative
    @Priority(1)
    static class AlternativePool {
        @Produces
        @Singleton
        JedisPool pool() {
            return poolOn(4);
        }
    }

    static class DependentPool {
        @Produces
        JedisPool pool() {
            return poolOn(5);
        }

        void close(@Disposes JedisPool pool) {
            pool.close();
        }
    }

    @Scope
    @Retention(RetentionPolicy.RUNTIME)
    @interface PerTask {}

    static class TaskPool {
        @Produces
        @PerTask
        JedisPool pool() {
            return poolOn(6);
        }
    }

    static class MarkedText {
        @Produces
        @LockRedis
        String url() {
            return "redis://127.0.0.1";
        }
    }

    static class ConnectingClient {
        /** Fails while Redis is away, as the constructors of the Sentinel and Cluster clients do. */
        @Produces
        @Singleton
        JedisPool pool() {
            try (Jedis probe = new Jedis(redis.uri())) {
                probe.ping();
            }
            return poolOn(7);
        }
    }

    @Dependent
    static class Programmatic {
        @Inject
        Locks locks;
    }

    /** A configuration that is kept would go on listing the keys of an earlier test. */
    @BeforeEach
    void forgetConfiguration() {
        ConfigProviderResolver resolver = ConfigProviderResolver.instance();
        resolver.releaseConfig(resolver.getConfig());
    }

    @AfterEach
    void tidy() {
        POOLS.forEach(JedisPool::close);
        POOLS.clear();
        System.getProperties().stringPropertyNames().stream()
                .filter(key -> key.startsWith("cdilock.") && !key.startsWith("cdilock.testkit."))
                .forEach(System::clearProperty);
    }

    @Test
    void theOnePoolIsUsedAheadOfTheUrlAndIsNotClosed() {
        assertThat(databaseUsed(redis.settings(), Service.class, Pool.class)).isEqualTo("db1");
        assertThat(POOLS).singleElement().matches(pool -> !pool.isClosed());
    }

    @Test
    void theOneClientIsUsed() {
        assertThat(databaseUsed(null, Service.class, Client.class)).isEqualTo("db2");
    }

    @Test
    void theQualifierDecidesAmongSeveral() {
        assertThat(databaseUsed(null, Service.class, Pool.class, Client.class, MarkedPool.class))
                .isEqualTo("db3");
    }

    @Test
    void anAlternativeReplacesTheProducer() {
        assertThat(databaseUsed(null, Service.class, Pool.class, AlternativePool.class))
                .isEqualTo("db4");
    }

    @Test
    void aPoolWithNoScopeIsMadeOnceAndGoesToItsDisposer() {
        assertThat(databaseUsed(null, Service.class, DependentPool.class)).isEqualTo("db5");
        assertThat(POOLS).singleElement().matches(JedisPool::isClosed);
    }

    @Test
    void theUrlCarriesPasswordAndDatabase() {
        try (RedisServer server = RedisServer.start()) {
            server.command("ACL", "SETUSER", "cook", "on", ">p@ss word", "~*", "&*", "+@all");
            System.setProperty("cdilock.redis.url", " redis://cook:p%40ss%20word@127.0.0.1:" + server.port() + "/8 ");
            try (App app = App.start(null, Service.class)) {
                assertThat(app.get(Service.class).call(() -> "" + server.command("INFO", "keyspace")))
                        .contains("db8:")
                        .doesNotContain("db0:");
                assertThat("" + server.command("CLIENT", "LIST")).contains("user=cook");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"redis://:sec ret@127.0.0.1:1", "http://:secret@127.0.0.1:1", "redis://:secret@127.0.0.1:1/x"})
    void aBadUrlFailsDeploymentWithoutShowingThePassword(String url) {
        assertThat(App.failure(LockSettings.defaults().withRedisUrl(url), Service.class))
                .containsIgnoringCase("url")
                .doesNotContain("secret", "sec ret");
    }

    @Test
    void noRedisFailsDeploymentAndSaysWhatToAdd() {
        assertThat(App.failure(null, Service.class)).contains("found no Redis", "@Produces", "cdilock.redis.url");
        assertThat(App.failure(null, Programmatic.class)).contains("found no Redis");
    }

    @Test
    void severalClientsFailDeploymentEvenWithAUrl() {
        assertThat(App.failure(redis.settings(), Service.class, Pool.class, Client.class))
                .contains("several Redis pools or clients", "JedisPool", "RedisClient", "Add @LockRedis");
    }

    @Test
    void aBeanThatCannotHoldLocksFailsDeployment() {
        assertThat(App.failure(null, Service.class, TaskPool.class)).contains("@PerTask. Make it @Singleton");
        assertThat(App.failure(null, Service.class, MarkedText.class)).contains("is not a Jedis pool or client");
    }

    @Test
    void anApplicationThatUsesNoLockDeploysWithoutRedisAndALateUseSaysWhatToAdd() {
        try (App app = App.start(null)) {
            assertThatThrownBy(() -> app.locks().named("name")).hasStackTraceContaining("found no Redis");
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Pool.class, ConnectingClient.class})
    void redisBeingDownDoesNotFailDeploymentAndCallsWorkOnceItIsBack(Class<?> producer) {
        redis.takeRedisAway();
        try (App app = App.start(LockSettings.defaults().withGrace(Duration.ofMillis(300)), Service.class, producer)) {
            Service service = app.get(Service.class);
            assertThatThrownBy(() -> service.call(() -> true)).isInstanceOf(LockUnavailableException.class);
            redis.bringRedisBack();
            await().atMost(Duration.ofSeconds(30))
                    .ignoreExceptionsInstanceOf(LockUnavailableException.class)
                    .until(() -> service.call(() -> true));
        }
    }

    @Test
    void settingsComeFromMicroProfileConfig() {
        // Only MicroProfile Config expands an expression.
        System.setProperty("cdilock.prefix", "${no.such.key:shop}");
        try (App app = App.start(null, Service.class, Pool.class)) {
            assertThat(app.get(Service.class).call(SetupTest::keys)).contains("shop:{");
        }
    }

    @Test
    void anUnknownKeyAndAnExpressionThatCannotBeExpandedFailTheDeployment() {
        System.setProperty("cdilock.maxWait", "1s");
        System.setProperty("cdilock.prefix", "${no.such.key}");
        assertThat(App.failure(null, Service.class, Pool.class))
                .contains("cdilock.maxWait is not a setting", "cdilock.prefix refers to");
    }

    @Test
    void aSettingsBeanWinsAndTheKeysThatItHidesGetAWarning() {
        System.setProperty("cdilock.prefix", "shop");
        try (Logs logs = new Logs();
                App app = App.start(LockSettings.defaults().withPrefix("bean"), Service.class, Pool.class)) {
            assertThat(app.get(Service.class).call(SetupTest::keys)).contains("bean:{");
            assertThat(logs.warnings()).singleElement().asString().endsWith("ignored: [cdilock.prefix]");
        }
    }

    @Test
    void aBadSettingFailsDeploymentByName() {
        System.setProperty("cdilock.lease", "30");
        assertThat(App.failure(null, Service.class, Pool.class)).contains("cdilock.lease \"30\" has no unit");
    }

    private static String databaseUsed(LockSettings settings, Class<?>... beans) {
        try (App app = App.start(settings, beans)) {
            return app.get(Service.class)
                    .call(() -> IntStream.range(0, 16)
                            .filter(SetupTest::hasALock)
                            .mapToObj(database -> "db" + database)
                            .collect(Collectors.joining(",")));
        }
    }

    private static boolean hasALock(int database) {
        try (Jedis jedis = new Jedis(redis.uri().resolve("/" + database))) {
            return !jedis.keys("*:lock:*").isEmpty();
        }
    }

    private static String keys() {
        try (Jedis jedis = POOLS.get(0).getResource()) {
            return jedis.keys("*:lock:name").toString();
        }
    }

    private static JedisPool poolOn(int database) {
        JedisPool pool = new JedisPool(redis.uri().resolve("/" + database));
        POOLS.add(pool);
        return pool;
    }
}
