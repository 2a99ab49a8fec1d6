package dev.cdilock.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cdilock.LockSettings;
import java.io.IOException;
import java.io.StringReader;
import java.time.Duration;
import java.util.Properties;
import org.junit.jupiter.api.Test;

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
                        cdilocker.lease = 1s
                        """).unknownKeys()).containsExactly("CDILOCK.Lease", "cdilock.maxWait");
    }

    private static SettingsReader reader(String text) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(text));
        return new SettingsReader(SettingSource.of(properties));
    }
}
