package dev.cdilock.testkit;

import static dev.cdilock.testkit.FaultProxy.command;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultProxyTest {
    private static final Duration A_WHILE = Duration.ofMillis(150);

    @RegisterExtension
    static final LockTestExtension kit = new LockTestExtension();

    private final RedisServer redis = kit.server();
    private final FaultProxy proxy = FaultProxy.to(redis.port());
    private Client client;

    @BeforeEach
    void connect() throws IOException {
        client = new Client(proxy.port());
        client.call("PING");
    }

    @AfterEach
    void disconnect() throws IOException {
        client.close();
        proxy.close();
    }

    @Test
    void aCutClosesOpenConnectionsAndAllowsNewOnes() throws IOException {
        proxy.cut();
        assertThatThrownBy(client::read).isInstanceOf(EOFException.class);
        try (Client next = new Client(proxy.port())) {
            assertThat(next.call("PING")).isEqualTo("PONG");
            assertThat(proxy.connections()).hasSize(1);
        }
        await().until(() -> proxy.connections().isEmpty());
        await().until(() -> redis.text("INFO", "clients").contains("connected_clients:1\r"));
    }

    @Test
    void itRefusesConnectionsUntilHealed() throws IOException {
        proxy.refuse();
        assertThatThrownBy(client::read).isInstanceOf(EOFException.class);
        assertThatThrownBy(() -> new Client(proxy.port())).isInstanceOf(ConnectException.class);
        proxy.heal();
        try (Client next = new Client(proxy.port())) {
            assertThat(next.call("PING")).isEqualTo("PONG");
        }
    }

    @Test
    void aBlackHoleDeliversNothingUntilHealed() throws IOException {
        proxy.blackHole();
        client.send("INCR", "n");
        await().during(A_WHILE).until(() -> redis.command("GET", "n") == null);
        proxy.heal();
        assertThat(client.read()).isEqualTo(1L);
    }

    @Test
    void aDelayHoldsRepliesButNotTheCommandsBehindThem() throws IOException {
        proxy.delay(Duration.ofHours(1));
        for (int i = 0; i < 100; i++) {
            client.send("INCR", "n");
        }
        await().until(() -> "100".equals(redis.command("GET", "n")));
        assertThat(client.hasInput()).isFalse();
        proxy.heal();
        for (long i = 1; i <= 100; i++) {
            assertThat(client.read()).isEqualTo(i);
        }
    }

    @Test
    void aRoundTripTakesAtLeastTheDelay() throws IOException {
        proxy.delay(A_WHILE);
        long start = System.nanoTime();
        client.call("PING");
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(A_WHILE);
    }

    @Test
    void aDroppedReplyEndsTheConnectionAfterTheRepliesBeforeIt() throws IOException {
        proxy.dropReply(command("incr", "dropped"));
        client.send("INCR", "kept").send("INCR", "key:dropped");
        assertThat(client.read()).isEqualTo(1L);
        assertThatThrownBy(client::read).isInstanceOf(EOFException.class);
        assertThat(redis.command("GET", "key:dropped")).isEqualTo("1");
    }

    @Test
    void aHeldReplyIsNotOvertaken() throws IOException {
        Trap trap = proxy.holdReply(command("INCR"));
        client.send("INCR", "n").send("INCR", "n");
        trap.awaitReply();
        await().during(A_WHILE).until(() -> "2".equals(redis.command("GET", "n")) && !client.hasInput());
        trap.release();
        assertThat(List.of(client.read(), client.read())).containsExactly(1L, 2L);
    }

    @Test
    void aHeldRequestRunsLateEvenWhenItsClientIsGone() throws IOException {
        Trap trap = proxy.holdRequest(command("INCR"));
        assertThat(trap.isSprung()).isFalse();
        client.send("INCR", "n").close();
        trap.awaitRequest();
        await().until(() -> proxy.connections().isEmpty());
        assertThat(redis.command("GET", "n")).isNull();
        trap.release();
        trap.awaitReply();
        assertThat(redis.command("GET", "n")).isEqualTo("1");
    }

    @Test
    void anErrorTakesThePlaceOfOneCommandInAPipeline() throws IOException {
        proxy.failNext(command("INCRBY"), "LOADING not yet");
        client.send("INCR", "n").send("INCRBY", "n", "10").send("INCRBY", "n", "100");
        assertThat(List.of(client.read(), client.read(), client.read())).containsExactly(1L, "LOADING not yet", 101L);
    }

    @Test
    void aCommandCanFailUntilFurtherNotice() throws IOException {
        Trap trap = proxy.failAll(command("SUBSCRIBE"), "ERR no");
        assertThat(client.call("SUBSCRIBE", "news")).isEqualTo("ERR no");
        assertThat(client.call("SUBSCRIBE", "news")).isEqualTo("ERR no");
        trap.release();
        assertThat(client.call("SUBSCRIBE", "news")).isEqualTo(List.of("subscribe", "news", 1L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2", "3"})
    void publishedMessagesAreNotTakenForReplies(String protocol) throws IOException {
        client.call("HELLO", protocol);
        client.send("SUBSCRIBE", "news", "weather");
        client.read();
        client.read();
        Trap ping = proxy.holdRequest(command("PING"));
        client.send("PING");
        ping.awaitRequest();
        Trap next = proxy.failNext(command("PING"), "ERR no");
        client.send("PING");
        next.awaitRequest();

        redis.command("PUBLISH", "news", "hello");
        assertThat(client.read()).isEqualTo(List.of("message", "news", "hello"));
        ping.release();
        assertThat(client.read()).asString().containsIgnoringCase("pong");
        assertThat(client.read()).isEqualTo("ERR no");
    }

    @Test
    void oneConnectionCanBeBrokenAlone() throws IOException {
        try (Client subscriber = new Client(proxy.port())) {
            subscriber.call("SUBSCRIBE", "news");
            proxy.connections().stream()
                    .filter(connection -> connection.hasSent("subscribe"))
                    .forEach(ProxiedConnection::blackHole);
            assertThat(client.call("PUBLISH", "news", "hello")).isEqualTo(1L);
            await().during(A_WHILE).until(() -> !subscriber.hasInput());
            proxy.heal();
            assertThat(subscriber.read()).isEqualTo(List.of("message", "news", "hello"));
        }
    }

    @Test
    void itRecordsCommandsOnceAsked() throws IOException {
        assertThatThrownBy(proxy::commands).hasMessageContaining("record()");
        proxy.record();
        client.call("SET", "key", "饺子");
        assertThat(proxy.commands()).containsExactly(List.of("SET", "key", "饺子"));
    }

    @Test
    void aClosedProxyLeavesNoThread() throws IOException {
        kit.proxy().refuse();
        proxy.holdRequest(command("PING"));
        client.send("PING");
        proxy.close();
        await().until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("testkit-proxy")));
    }
}
