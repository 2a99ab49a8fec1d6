package dev.cdilock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.LockException;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.config.SettingSource;
import dev.cdilock.internal.config.SettingsReader;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {
    private final RedisServer redis = RedisServer.start();

    @AfterEach
    void stop() {
        redis.close();
    }

    @Test
    void theSmallestAclPassesEveryTopic() {
        Cli.Result result =
                Cli.at(Stored.userOf("redis.md", redis) + "?protocol=3").run("check");

        assertThat(result.out())
                .contains("ok    version", "ok    eviction", "ok    commands", "ok    replicas", "round trip");
        assertThat(result.exit()).isZero();
    }

    @Test
    void aRedisThatEvictsIsUnfitInJsonToo() {
        configure("maxmemory=100mb maxmemory-policy=volatile-lru");

        Cli.Result result = Cli.at(redis.uri()).run("check", "--json");

        assertThat(result.out())
                .startsWith("{\"fit\":false,")
                .contains("\"topic\":\"eviction\",\"status\":\"fail\"", "\"fix\":\"Set maxmemory-policy noeviction");
        assertThat(result.exit()).isEqualTo(1);
    }

    @Tag("wide")
    @ParameterizedTest
    @CsvSource(delimiter = '|', emptyValue = "", textBlock = """
            ''                                          | ''               | ''                           | true  | ok    commands
            maxmemory-policy=allkeys-lru                | ''               | ''                           | true  | no maxmemory
            maxmemory-policy=allkeys-lru maxmemory=1gb  | ''               | ''                           | false | noeviction
            maxmemory-policy=volatile-ttl maxmemory=1gb | ''               | CDILOCK_ALLOW_EVICTION=true  | true  | WARN  eviction
            maxmemory-policy=allkeys-lru maxmemory=1gb  | -info            | ''                           | true  | eviction go unchecked
            maxmemory=1                                 | ''               | ''                           | false | raise maxmemory
            min-replicas-to-write=1                     | ''               | ''                           | false | min-replicas-to-write
            ''                                          | -info            | CDILOCK_STRICT_RECOVERY=true | false | > +info
            ''                                          | -eval            | ''                           | false | > +eval
            ''                                          | -evalsha         | ''                           | false | > +evalsha
            ''                                          | -time            | ''                           | false | +time
            ''                                          | -get             | ''                           | false | > +get
            ''                                          | -set             | ''                           | false | > +set
            ''                                          | -del             | ''                           | false | > +del
            ''                                          | -pexpire         | ''                           | false | > +pexpire
            ''                                          | -ping            | ''                           | true  | > +ping
            ''                                          | -scan            | ''                           | true  | > +scan
            ''                                          | -publish         | ''                           | true  | refused PUBLISH
            ''                                          | resetchannels    | ''                           | true  | &cdilock:node:*
            ''                                          | ''               | CDILOCK_PREFIX=shop          | false | > ~shop:*
            ''                                          | ''               | CDILOCK_REPLICA_ACKS=1       | false | > +wait
            ''                                          | +wait            | CDILOCK_REPLICA_ACKS=1       | false | 0 answered
            """)
    void theVerdictIsWhatANodeFinds(String config, String rule, String setting, boolean isFit, String said) {
        configure(config);
        String url = Stored.userOf("redis.md", redis, rule);
        Cli cli = Cli.at(url);
        pairs(setting).forEach(cli::with);

        Cli.Result result = cli.run("check");

        assertThat(result.out()).contains(said);
        assertThat(result.exit()).as(result.out()).isEqualTo(isFit ? 0 : 1);
        assertThat(aNodeWorks(url, pairs(setting))).isEqualTo(isFit);
    }

    @Tag("wide")
    @Test
    void aReplicaIsUnfitAndItsPrimaryHasItsAcknowledgement() {
        try (RedisServer replica = RedisServer.startReplicaOf(redis)) {
            Cli.Result ofReplica = Cli.at(replica.uri()).run("check");

            assertThat(ofReplica.out()).containsOnlyOnce("FAIL").contains("address of the primary");
            assertThat(aNodeWorks(replica.uri().toString(), Map.of())).isFalse();
            assertThat(Cli.at(redis.uri())
                            .with("CDILOCK_REPLICA_ACKS", "1")
                            .with("CDILOCK_GRACE", "20s")
                            .run("check")
                            .out())
                    .contains("ok    replicas    1 connected");
        }
    }

    @Test
    void aProxyThatHangsUpOnACommandLacksOnlyThatCommand() {
        try (FaultProxy proxy = FaultProxy.to(redis.port())) {
            proxy.dropReply(FaultProxy.command("INFO"));
            proxy.delay(Duration.ofMillis(11));

            Cli.Result result = Cli.at("redis://127.0.0.1:" + proxy.port()).run("check");

            assertThat(result.out())
                    .contains("INFO is refused (the server hangs up)", "ok    commands", "WARN  round trip");
            assertThat(result.exit()).isZero();
        }
    }

    /** Whether a node starts, takes a lock by each path of its scripts, and releases it. */
    private boolean aNodeWorks(String url, Map<String, String> variables) {
        LockSettings settings = new SettingsReader(SettingSource.of(new Properties(), variables))
                .read()
                .withMaxWait(Duration.ofMillis(200));
        try (RedisLocks node =
                RedisLocks.builder(URI.create(url)).settings(settings).build()) {
            node.named("plain").run(lease -> {});
            node.named("kept").minHold(Duration.ofSeconds(5)).run(lease -> {});
            return redis.command("GET", Stored.key("plain")) == null;
        } catch (IllegalStateException | LockException refused) {
            return false;
        }
    }

    private void configure(String config) {
        pairs(config).forEach((name, value) -> redis.command("CONFIG", "SET", name, value));
    }

    private static Map<String, String> pairs(String text) {
        return Arrays.stream(text.split(" ", -1))
                .filter(pair -> !pair.isEmpty())
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }
}
