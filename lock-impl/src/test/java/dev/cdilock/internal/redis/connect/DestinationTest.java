package dev.cdilock.internal.redis.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cdilock.LockSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.RedisCredentials;

class DestinationTest {
    private static final LockSettings NONE = LockSettings.defaults();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis://redis                                   | [redis:6379]
            REDIS://shop_redis_1:7000/                      | [shop_redis_1:7000]
            valkeys://a:1/3                                 | [a:1] tls db=3
            redis+tls://[::1]:1?database=4&timeout=10s      | [::1:1] tls db=4
            redis://a:1?timeout=5s;database=2               | [a:1] db=2
            rediss://a:1?verifyPeer=FULL                    | [a:1] tls
            redis://a:1?protocol=3&clientName=shop          | [a:1] name=shop resp3
            redis://:p%40ss+w%C3%B6rd@a                     | [a:6379] null:p@ss+wörd
            redis://cook:p@ss:word@a                        | [a:6379] cook:p@ss:word
            redis://secret@a                                | [a:6379] null:secret
            redis://cook:@a                                 | [a:6379] cook:
            rediss://a:1, [::1],b                           | [a:1, ::1:6379, b:6379] tls
            redis-sentinel://a:1,b#mymaster                 | [a:1, b:26379] master=mymaster
            rediss-sentinel://pw@a,b/2?sentinelMasterId=m   | [a:26379, b:26379] master=m tls db=2 null:pw
            """)
    void aUrlIsReadAsOtherClientsWriteIt(String url, String expected) {
        assertThat(describe(Destination.of(url, NONE))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hunter2.example:6379                            | starts with redis://
            cache.example:6380,password=hunter2,ssl=True    | starts with redis://
            redis-socket://:hunter2@/run/redis.sock         | starts with redis://
            redis://:hunter2/x@a                            | percent-encode
            redis://:hunter2?x@a                            | percent-encode
            redis://:hunter2#x@a                            | percent-encode
            redis://:hunter2%@a                             | percent-encode
            redis://:hunter2 x@a                            | percent-encode
            redis://:hunter2                                | no valid host
            redis://:hunter2@a,                             | no valid host
            redis://:hunter2@a:1;b:2                        | no valid host
            redis://a:1,redis://hunter2:2                   | only one ://
            redis://:hunter2@a:65536                        | port outside
            redis://:hunter2@a:0                            | port outside
            redis://:hunter2@a/x                            | database number
            redis://:hunter2@a/1?db=2                       | more than one database
            redis://:hunter2@a,b/1                          | only database 0
            redis://a?password=hunter2                      | only the parameters
            rediss://:hunter2@a?verifyPeer=NONE             | only FULL
            redis://:hunter2@a?protocol=4                   | 2 or 3
            redis://:hunter2@a,b#m                          | redis-sentinel://
            redis-sentinel://:hunter2@a,b                   | master's name
            redis-sentinel://:hunter2@a?sentinelMasterId=m#n| more than one master
            """)
    void anyOtherIsRefusedWithItsCauseAndWithoutItsPassword(String url, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Destination.of(url, NONE))
                .withMessageContainingAll("cdilock.redis.url", cause)
                .satisfies(
                        refusal -> assertThat(Throwables.getStackTrace(refusal)).doesNotContain("hunter2"));
    }

    @Test
    void keysSayWhatAUrlDoes() {
        Destination destination = Destination.of(NONE.withRedisNodes("a, b:1")
                .withRedisSentinelMaster("m")
                .withRedisTls(true)
                .withRedisUsername("cook")
                .withRedisPassword("p%40")
                .withRedisSentinelPassword("guard"));

        assertThat(describe(destination)).isEqualTo("[a:26379, b:1] master=m tls cook:p%40");
        assertThat(describe(destination.sentinelConfig())).isEqualTo(" tls null:guard");
    }

    @Test
    void aLoneWordInTheUrlIsTheUserIfASettingHasThePassword() {
        assertThat(describe(Destination.of("redis://cook@a", NONE.withRedisPassword("secret"))))
                .isEqualTo("[a:6379] cook:secret");
    }

    @ParameterizedTest
    @ValueSource(strings = {" \"sé#1\"", " \"sé#1\"\n", " \"sé#1\"\r\n\r\n", "\uFEFF \"sé#1\"\r\n"})
    void aPasswordsFileCountsWholeButForItsLineEndsAndByteOrderMark(String content) throws IOException {
        Path file = Files.writeString(folder.resolve("password"), content);

        assertThat(describe(Destination.of("redis://a", NONE.withRedisPasswordFile(file))))
                .isEqualTo("[a:6379] null: \"sé#1\"");
    }

    @Test
    void settingsThatClashOrWouldHaveNoEffectAreRefusedByName() throws IOException {
        LockSettings url = NONE.withRedisUrl("redis://a");
        LockSettings login = NONE.withRedisUrl("redis://cook:hunter2@a");
        Path file = Files.writeString(folder.resolve("password"), "hunter2");
        Path empty = Files.writeString(folder.resolve("empty"), "\n");
        Path twoLines = Files.writeString(folder.resolve("two"), "cook\nhunter2\n");

        assertRefused(url.withRedisNodes("a"), "cdilock.redis.nodes, not both");
        assertRefused(NONE.withRedisNodes("redis://:hunter2@a"), "cdilock.redis.nodes has no valid host");
        assertRefused(login.withRedisPassword("other"), "cdilock.redis.password disagree");
        assertRefused(login.withRedisUsername("other"), "cdilock.redis.username disagree");
        assertRefused(login.withRedisPasswordFile(file), "cdilock.redis.password-file is set too");
        assertRefused(url.withRedisPassword("hunter2").withRedisPasswordFile(file), "password-file, not both");
        assertRefused(url.withRedisPasswordFile(folder.resolve("absent")), "password-file cannot be read");
        assertRefused(url.withRedisPasswordFile(empty), "password-file must hold");
        assertRefused(url.withRedisPasswordFile(twoLines), "password-file must hold");
        assertRefused(url.withRedisSentinelPassword("hunter2"), "no cdilock.redis.sentinel.master");
        assertRefused(url.withRedisCaFile(file), "TLS is off");
        assertRefused(url.withRedisTls(true).withRedisCaFile(file), "ca-file must be a PEM file");
        assertRefused(url.withRedisTls(true).withRedisCaFile(empty), "ca-file must be a PEM file");
    }

    private static void assertRefused(LockSettings settings, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Destination.of(settings))
                .withMessageContaining(cause)
                .withMessageNotContaining("hunter2");
    }

    private static String describe(Destination destination) {
        return destination.seeds()
                + (destination.master() == null ? "" : " master=" + destination.master())
                + describe(destination.config());
    }

    private static String describe(ClientConfig config) {
        RedisCredentials login = config.getCredentialsProvider().get();
        return (config.tls() ? " tls" : "")
                + (config.getDatabase() == 0 ? "" : " db=" + config.getDatabase())
                + (config.getClientName() == null ? "" : " name=" + config.getClientName())
                + (config.getRedisProtocol() == null ? "" : " resp3")
                + (login.getPassword() == null ? "" : " " + login.getUser() + ":" + new String(login.getPassword()));
    }
}
