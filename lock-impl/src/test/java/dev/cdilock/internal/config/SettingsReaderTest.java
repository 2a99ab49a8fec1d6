package dev.cdilock.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cdilock.LockSettings;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsReaderTest {
    @Test
    void everySettingIsReadWithSpacesAndInAnyCase() throws IOException {
        LockSettings settings = reader("""
                        cdilock.prefix = Shop\\u0020
                        cdilock.max-wait = 2 S
                        cdilock.lease = PT30S
                        cdilock.grace = 500ms
                        cdilock.replica-acks = 1\\u0020
                        cdilock.background-release = True
                        cdilock.max-waiters = 50
                        cdilock.node-name = east-1
                        cdilock.readiness = FALSE
                        cdilock.fence.data-source = java:app/shop
                        cdilock.redis.url = redis://127.0.0.1:1
                        """).read();
        assertThat(settings.prefix()).isEqualTo("Shop");
        assertThat(settings.maxWait()).isEqualTo(Duration.ofSeconds(2));
        assertThat(settings.lease()).isEqualTo(Duration.ofSeconds(30));
        assertThat(settings.grace()).isEqualTo(Duration.ofMillis(500));
        assertThat(settings.replicaAcks()).isEqualTo(1);
        assertThat(settings.backgroundRelease()).isTrue();
        assertThat(settings.maxWaiters()).isEqualTo(50);
        assertThat(settings.nodeName()).contains("east-1");
        assertThat(settings.readiness()).isFalse();
        assertThat(settings.fenceDataSource()).contains("java:app/shop");
        assertThat(settings.redisUrl()).contains("redis://127.0.0.1:1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s", "\"%s\"", "'%s'", " \"%s\" \r", "%s\r", "\u201C%s\u201D", "\t%s\u00A0"})
    void everyRedisSettingIsReadFromTheEnvironmentHoweverItsFileWasWritten(String form) {
        Map<String, String> environment = new HashMap<>(Map.of(
                "CDILOCK_REDIS_NODES", "a:1,b:2",
                "CDILOCK_REDIS_TLS", "Yes",
                "CDILOCK_REDIS_CA_FILE", "/run/ca.pem",
                "CDILOCK_REDIS_USERNAME", "cook",
                "CDILOCK_REDIS_PASSWORD", "it's \"x",
                "CDILOCK_REDIS_PASSWORD_FILE", "/run/one",
                "CDILOCK_REDIS_SENTINEL_MASTER", "Locks",
                "CDILOCK_REDIS_SENTINEL_USERNAME", "watcher",
                "CDILOCK_REDIS_SENTINEL_PASSWORD", "guard",
                "CDILOCK_REDIS_SENTINEL_PASSWORD_FILE", "/run/two"));
        environment.put("CDILOCK_REDIS_URL", "redis-sentinel://a,b#m");
        environment.put("CDILOCK_MAX_WAIT", "30 Seconds");
        environment.replaceAll((name, value) -> form.formatted(value));
        SettingsReader reader = new SettingsReader(SettingSource.of(new Properties(), environment));

        assertThat(reader.unknownKeys()).isEmpty();
        LockSettings settings = reader.read();
        assertThat(settings.redisNodes()).contains("a:1,b:2");
        assertThat(settings.redisTls()).isTrue();
        assertThat(settings.redisCaFile()).contains(Path.of("/run/ca.pem"));
        assertThat(settings.redisUsername()).contains("cook");
        assertThat(settings.redisPassword()).contains("it's \"x");
        assertThat(settings.redisPasswordFile()).contains(Path.of("/run/one"));
        assertThat(settings.redisSentinelMaster()).contains("Locks");
        assertThat(settings.redisSentinelUsername()).contains("watcher");
        assertThat(settings.redisSentinelPassword()).contains("guard");
        assertThat(settings.redisSentinelPasswordFile()).contains(Path.of("/run/two"));
        assertThat(settings.redisUrl()).contains("redis-sentinel://a,b#m");
        assertThat(settings.maxWait()).isEqualTo(Duration.ofSeconds(30));
    }

    @Test
    void aSystemPropertyWinsOverTheEnvironment() {
        Properties properties = new Properties();
        properties.setProperty("cdilock.prefix", "property");

        SettingSource source = SettingSource.of(properties, Map.of("CDILOCK_PREFIX", "variable"));

        assertThat(new SettingsReader(source).read().prefix()).isEqualTo("property");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\uFEFF", "\u00EF\u00BB\u00BF"})
    void aByteOrderMarkDoesNotHideTheFirstKey(String mark) throws IOException {
        LockSettings settings =
                reader(mark + "cdilock.prefix=shop\r\ncdilock.lease=5s\r\n").read();

        assertThat(settings.prefix()).isEqualTo("shop");
        assertThat(settings.lease()).isEqualTo(Duration.ofSeconds(5));
    }

    @Test
    void aBlankValueLeavesTheDefault() throws IOException {
        assertThat(reader("cdilock.lease=").read()).usingRecursiveComparison().isEqualTo(LockSettings.defaults());
    }

    @Test
    void everyBadSettingIsNamedAtOnce() throws IOException {
        SettingsReader reader = reader("""
                cdilock.lease = 10
                cdilock.grace = 1ms
                cdilock.background-release = later
                cdilock.max-waiters = many
                cdilock.readiness = flase
                """);
        assertThatIllegalArgumentException()
                .isThrownBy(reader::read)
                .withMessageContainingAll(
                        "cdilock.lease \"10\" has no unit",
                        "cdilock.grace must be from 100 ms",
                        "cdilock.background-release \"later\" is not true or false",
                        "cdilock.max-waiters \"many\" is not a whole number",
                        "cdilock.readiness \"flase\" is not true or false");
    }

    @Test
    void keysThatHaveNoEffectAreReportedAndAnEnvironmentsSpellingIsNot() throws IOException {
        assertThat(reader("""
                        cdilock.maxWait = 1s
                        CDILOCK.Lease = 1s
                        cdilock.max-waiters = 5
                        CDILOCK_MAX_WAITERS = 5
                        cdilock.testkit.server = valkey-server
                        CDILOCK_LEASE =
                        CDILOCK_REDIS_SERVICE_HOST = 10.0.0.1
                        CDILOCK_REDIS_PORT = tcp://10.0.0.1:6379
                        CDILOCK_REDIS_PORT_6379_TCP_PROTO = tcp
                        cdilocker.lease = 1s
                        """).unknownKeys()).containsExactly("CDILOCK.Lease", "cdilock.maxWait");
    }

    private static SettingsReader reader(String text) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(text));
        return new SettingsReader(SettingSource.of(properties));
    }
}
