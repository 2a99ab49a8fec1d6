package dev.cdilock.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedisServerTest {
    @Test
    void repliesComeBackAsPlainValuesAndErrorsAreThrown() {
        try (RedisServer redis = RedisServer.start()) {
            String large = "饺\r\n".repeat(50_000);
            assertThat(redis.command("SET", "text", large)).isEqualTo("OK");
            assertThat(redis.command("INCR", "count")).isEqualTo(1L);
            assertThat(redis.command("MGET", "text", "absent")).isEqualTo(Arrays.asList(large, null));
            assertThatThrownBy(() -> redis.command("INCR", "text"))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("not an integer");
        }
    }

    @Test
    void itListensOnLoopbackOnlyAndLeavesNothingBehind() {
        RedisServer redis = RedisServer.start();
        Path folder;
        try (redis) {
            assertThat(redis.command("CONFIG", "GET", "bind")).isEqualTo(List.of("bind", "127.0.0.1"));
            folder = Path.of(Frame.words(redis.command("CONFIG", "GET", "dir")).get(1));
            assertThat(folder).exists();
        }
        assertThat(folder).doesNotExist();
        assertThatThrownBy(() -> redis.command("PING")).isInstanceOf(UncheckedIOException.class);
        assertThatThrownBy(redis::restart).hasMessageContaining("closed");
    }

    @Test
    void aRestartEmptiesItEvenAfterASnapshot() {
        try (RedisServer redis = RedisServer.start()) {
            redis.command("SET", "key", "value");
            redis.command("SAVE");
            redis.restart();
            assertThat(redis.command("DBSIZE")).isEqualTo(0L);
        }
    }

    @Test
    void aRestartKeepsAnAppendOnlyFile() {
        try (RedisServer redis = RedisServer.start("--appendonly", "yes")) {
            redis.command("SET", "key", "value");
            redis.restart();
            assertThat(redis.command("GET", "key")).isEqualTo("value");
        }
    }

    @Test
    void aFrozenServerAnswersOnlyAfterTheThaw() throws IOException {
        try (RedisServer redis = RedisServer.start();
                Client client = new Client(redis.port())) {
            redis.freeze();
            client.send("PING");
            await().during(Duration.ofMillis(200)).until(() -> !client.hasInput());
            redis.thaw();
            assertThat(client.read()).isEqualTo("PONG");
        }
    }

    @Test
    void aTakenPortFailsWithTheCause() {
        int port = RedisServer.freePort();
        try (RedisServer first = RedisServer.startOn(port)) {
            assertThat(first.port()).isEqualTo(port);
            assertThatThrownBy(() -> RedisServer.startOn(port)).hasMessageContaining("already in use");
        }
    }

    @Test
    void aBadArgumentFailsWithTheServersLogAndNoPassword() {
        assertThatThrownBy(() -> RedisServer.start("--requirepass", "hunter2", "surplus"))
                .hasMessageContaining("wrong number of arguments")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aPasswordReachesCommandsTheUriAndReplicas() {
        try (RedisServer primary = RedisServer.start("--requirepass", "p@ss \"word");
                RedisServer replica = RedisServer.startReplicaOf(primary)) {
            assertThat(primary.uri().getUserInfo()).isEqualTo(":p@ss \"word");
            primary.command("SET", "key", "value");
            await().until(() -> "value".equals(replica.command("GET", "key")));
        }
    }

    @Test
    void theEmbeddedProgramRunsScriptsWhenNoneIsOnThePath(@TempDir Path emptyFolder) {
        String embedded = ServerProgram.find("", emptyFolder.toString());
        String before = System.getProperty(ServerProgram.PROPERTY, "");
        System.setProperty(ServerProgram.PROPERTY, embedded);
        try (RedisServer redis = RedisServer.start()) {
            assertThat(redis.text("INFO", "server")).contains("redis_version:6.2", "executable:" + embedded);
            assertThat(redis.command("EVAL", "return 6 * 7", "0")).isEqualTo(42L);
        } finally {
            System.setProperty(ServerProgram.PROPERTY, before);
        }
    }
}
