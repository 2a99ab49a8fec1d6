package dev.cdilock.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import dev.cdilock.HeldLease;
import dev.cdilock.LockSettings;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ListTest {
    private static final RedisServer REDIS = RedisServer.start();

    private final Cli cli = Cli.at(REDIS.uri());

    @BeforeEach
    void empty() {
        REDIS.command("FLUSHALL");
    }

    @AfterAll
    static void stop() {
        REDIS.close();
    }

    private static RedisLocks node(String name) {
        return RedisLocks.builder(REDIS.uri())
                .settings(LockSettings.defaults().withNodeName(name))
                .build();
    }

    @Test
    void aRunningNodesLockIsShownWithItsTokenThreadAndWaiter() {
        try (RedisLocks first = node("web-1");
                RedisLocks second = node("web-2");
                HeldLease lease = first.named("dish:7").acquire()) {
            var unused = second.named("dish:7").acquireAsync().thenAccept(HeldLease::close);
            await().pollInterval(Duration.ofMillis(10))
                    .until(() -> first.inspector().find("dish:7").orElseThrow().waiters() == 1);
            String token = Long.toString(lease.fencingToken());
            String thread = Thread.currentThread().getName();

            assertThat(cli.run("list").out().lines().toList().get(1).split(" {2,}", -1))
                    .startsWith("dish:7", "1")
                    .contains("exclusive")
                    .endsWith(token, "web-1", thread, "programmatic");
            assertThat(cli.run("show", "dish:7").out())
                    .contains("Waiters  1, the longest for", "Token    " + token, "Thread   " + thread);
        }
    }

    @Test
    void theLongestWaitComesFirstHoweverFewWait() {
        long now = System.currentTimeMillis();
        Stored.hold(REDIS, "a-idle");
        Stored.hold(REDIS, "b-crowded", "0 50;" + (now - 5_000) + ";main web-1 m");
        Stored.hold(REDIS, "c-stuck", "0 1;" + (now - 7_500_000) + ";main web-1 m");

        Cli.Result list = cli.run("list");

        assertThat(list.names()).containsExactly("c-stuck", "b-crowded", "a-idle");
        assertThat(list.out()).contains("2h5m");
    }

    @Test
    void jsonHasTokensAsStringsAndOneEntryForReadersOfOneGrant() {
        REDIS.command(
                "SET",
                Stored.key("menu"),
                "1\nh node.1 0 0 3600000 " + System.currentTimeMillis() * 1_000 + " 5 0 0*3/0/0;;main web-1 Menu#read");

        JsonObject lock =
                cli.run("list", "--json").json().getAsJsonArray().get(0).getAsJsonObject();

        assertThat(lock.keySet()).containsExactly("name", "waiters", "longestWaitMillis", "holders");
        assertThat(lock.get("holders").getAsJsonArray()).hasSize(1);
        assertThat(lock.get("holders").toString())
                .startsWith("[{\"token\":\"5120\",\"mode\":\"shared\",\"count\":3,\"ageMillis\":")
                .endsWith("\"node\":\"web-1\",\"thread\":\"main\",\"method\":\"Menu#read\"}]");
        assertThat(cli.run("list").out()).contains("shared x3");
    }

    @Test
    void everyPageIsListedAndAForeignValueIsPassedOver() {
        Stored.holdMany(REDIS, 2_500);
        REDIS.command("RPUSH", Stored.key("foreign"), "x");
        REDIS.command("SCRIPT", "FLUSH");

        assertThat(cli.run("list").names()).hasSize(2_500).doesNotHaveDuplicates();
    }

    @Test
    void onlyReleaseWritesToRedis() {
        Stored.hold(REDIS, "dish:7");
        String before = Stored.writes(REDIS);

        assertThat(cli.run("list").exit()).isZero();
        assertThat(cli.run("show", "dish:7").exit()).isZero();
        assertThat(cli.run("check").exit()).isZero();
        assertThat(cli.readingWhile(output -> false).run("watch").out()).contains("dish:7");

        assertThat(Stored.writes(REDIS)).isEqualTo(before);
        assertThat(REDIS.command("KEYS", "*")).isEqualTo(List.of(Stored.key("dish:7")));
    }

    @Test
    void bothOfTheManualsUsersMayList() {
        Stored.hold(REDIS, "dish:7");

        assertThat(Cli.at(Stored.userOf("redis.md", REDIS)).run("list").names()).containsExactly("dish:7");
        assertThat(Cli.at(Stored.userOf("cli.md", REDIS)).run("list").names()).containsExactly("dish:7");
    }

    @Test
    void anEmptyListNamesThePrefixAndAMissingLockIsExitOne() {
        Stored.hold(REDIS, "dish:7");

        Cli.Result list = cli.run("list", "--prefix", "shop");

        assertThat(list.names()).isEmpty();
        assertThat(list.err()).contains("under the prefix shop");
        assertThat(cli.run("--json", "--prefix=shop", "list").out()).isEqualToIgnoringNewLines("[]");
        assertThat(cli.run("show", "dish:8").exit()).isEqualTo(1);
    }

    @Test
    void watchGoesOnThroughAnOutageAndEndsQuietlyWithItsReader() {
        Stored.hold(REDIS, "before");
        try (FaultProxy proxy = FaultProxy.to(REDIS.port())) {
            Cli.Result watch = Cli.at("redis://127.0.0.1:" + proxy.port())
                    .readingWhile(output -> {
                        if (output.contains("could not be reached")) {
                            Stored.hold(REDIS, "after");
                            proxy.heal();
                        } else {
                            proxy.refuse();
                        }
                        return !output.contains("after");
                    })
                    .run("watch", "-n", "0.1");

            assertThat(watch.out()).containsSubsequence("locks: 1", "before", "could not be reached", "locks: 2");
            assertThat(watch.out()).doesNotContain("\033");
            assertThat(watch.err()).isEmpty();
            assertThat(watch.exit()).isEqualTo(141);
        }
    }

    @Test
    void onATerminalWatchFillsOneScreen() {
        Stored.holdMany(REDIS, 30);

        assertThat(cli.typing("").readingWhile(output -> false).run("watch").out())
                .startsWith("\033[H")
                .contains("locks: 30", "and more")
                .hasLineCount(23);
    }
}
