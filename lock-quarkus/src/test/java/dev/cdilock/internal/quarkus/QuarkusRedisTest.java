package dev.cdilock.internal.quarkus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.HeldLease;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.node.Node;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuarkusRedisTest {
    private static final LockSettings NONE = LockSettings.defaults();

    @Test
    void aNodeLogsInWithQuarkussPasswordAndUsesItsDatabase() {
        try (RedisServer redis = RedisServer.start("--requirepass", "p@ss+ word")) {
            String address = "127.0.0.1:" + redis.port() + "/3";
            for (Map<String, String> config : List.of(
                    Map.of("hosts", "redis://" + address, "password", "p@ss+ word"),
                    Map.of("hosts", "redis://app@" + address, "password", "p@ss+ word"),
                    Map.of("hosts", "redis://:p%40ss%2B+word@" + address, "password", "another"))) {
                LockSettings settings = read(NONE, config);
                try (Node node = Node.start(() -> settings, settings, List.of());
                        HeldLease lease = BlockLocks.outsideCdi(node.engine())
                                .named("dish")
                                .acquire()) {
                    assertThat(lease.isValid()).isTrue();
                    assertThat(settings.redisUrl()).contains("redis://" + address);
                }
            }
        }
    }

    @Test
    void aPasswordWithNoUserIsSentAlone() {
        LockSettings settings =
                read(NONE, Map.of("hosts", "redis://a", "client-type", "sentinel", "password", "secret"));

        assertThat(List.of(settings.redisUsername(), settings.redisSentinelUsername()))
                .containsOnly(Optional.empty());
        assertThat(List.of(settings.redisPassword(), settings.redisSentinelPassword()))
                .containsOnly(Optional.of("secret"));
    }

    @Test
    void sentinelsGetTheMastersNameAndTheSameLogin() {
        LockSettings settings = read(
                NONE, Map.of("hosts", "redis://app:secret@a:26379, redis://app:secret@b", "client-type", "SENTINEL"));

        assertThat(settings.redisUrl()).contains("redis://a:26379,b:6379/");
        assertThat(settings.redisSentinelMaster()).contains("mymaster");
        assertThat(List.of(settings.redisUsername(), settings.redisSentinelUsername()))
                .containsOnly(Optional.of("app"));
        assertThat(List.of(settings.redisPassword(), settings.redisSentinelPassword()))
                .containsOnly(Optional.of("secret"));
    }

    @ParameterizedTest
    @CsvSource({"rediss, timeout, 1s", "redis, tls.enabled, 'TRUE '"})
    void eachWayOfAskingForTlsTurnsItOn(String scheme, String key, String value) {
        Map<String, String> config =
                Map.of("hosts", scheme + "://a:1," + scheme + "://b:2", "client-type", "cluster", key, value);

        assertThat(read(NONE, config).redisUrl()).contains("rediss://a:1,b:2/");
    }

    @Test
    void aNamedTlsConfigurationGivesItsCaAndLeavesTlsToTheScheme(@TempDir Path folder) throws IOException {
        Path ca = Files.createFile(folder.resolve("ca.pem"));
        Map<String, String> config = new HashMap<>(Map.of(
                "hosts",
                "rediss://a:1",
                "tls-configuration-name",
                "internal",
                "quarkus.tls.internal.trust-store.pem.certs",
                ca.toString()));
        assertThat(read(NONE, config).redisCaFile()).contains(ca);

        config.put("hosts", "redis://a:1");
        assertThat(read(NONE, config).redisUrl()).contains("redis://a:1/");
        assertThat(read(NONE, config).redisCaFile()).isEmpty();

        config.put("password", "secret");
        assertThatThrownBy(() -> read(NONE, config))
                .hasMessageContaining("rediss://")
                .hasMessageNotContaining("secret");
    }

    @Test
    void aUrlOfTheLibrarysThatHasNoValueHereDoesNotFallBackToQuarkuss() {
        QuarkusRedis redis = new QuarkusRedis(
                key -> Optional.ofNullable(
                        Map.of("quarkus.redis.hosts", "redis://cache").get(key)),
                key -> Optional.ofNullable(
                        Map.of("cdilock.redis.url", "${LOCK_REDIS}").get(key)));

        assertThatThrownBy(() -> redis.addTo(NONE)).hasMessageStartingWith("cdilock.redis.url is set");
    }

    @Test
    void theLibrarysOwnSettingsWin() {
        Map<String, String> config = Map.of("hosts", "redis://:theirs@cache:6379");

        assertThat(read(NONE.withRedisUrl("redis://locks"), config).redisUrl()).contains("redis://locks");
        assertThat(read(NONE.withRedisNodes("locks:1"), config).redisUrl()).isEmpty();
        assertThat(read(NONE.withRedisPassword("ours"), config).redisPassword()).contains("ours");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    redis://:secret@a,redis://:secret@b   | standalone  | cannot tell the primary
                    redis://:secret@a                     | replication | cannot tell the primary
                    redis://:secret@a,rediss://:secret@b  | cluster     | differ
                    unix://:secret@/run/redis.sock        | standalone  | not of the form
                    redis://:secret%zz@a                  | standalone  | starts no code
                    """)
    void whatCouldBeMisreadIsRefusedWithoutThePassword(String hosts, String type, String cause) {
        assertThatThrownBy(() -> read(NONE, Map.of("hosts", hosts, "client-type", type)))
                .hasMessageContainingAll(cause, "cdilock.redis.url")
                .hasMessageNotContaining("secret")
                .hasNoCause();
    }

    private static LockSettings read(LockSettings own, Map<String, String> config) {
        return new QuarkusRedis(
                        key -> Optional.ofNullable(config.get(key.replace("quarkus.redis.", ""))),
                        key -> Optional.empty())
                .addTo(own);
    }
}
