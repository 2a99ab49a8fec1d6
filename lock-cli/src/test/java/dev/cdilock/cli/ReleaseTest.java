package dev.cdilock.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.HeldLease;
import dev.cdilock.LockLostException;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReleaseTest {
    private static final RedisServer REDIS = RedisServer.start();
    private static final String[] RELEASE = {"release", "dish:7", "--token", Stored.TOKEN};

    private final Cli cli = Cli.at(REDIS.uri());

    @BeforeEach
    void hold() {
        REDIS.command("FLUSHALL");
        Stored.hold(REDIS, "dish:7");
    }

    @AfterAll
    static void stop() {
        REDIS.close();
    }

    private static boolean isHeld() {
        return REDIS.command("GET", Stored.key("dish:7")) != null;
    }

    @Test
    void theHolderIsToldLongBeforeItsNextRenewal() {
        try (RedisLocks node = RedisLocks.builder(REDIS.uri()).build()) {
            HeldLease lease = node.named("report").lease(Duration.ofHours(1)).acquire();
            CompletableFuture<Boolean> told = new CompletableFuture<>();
            lease.onLost(() -> told.complete(true));
            Awaitility.await()
                    .pollInterval(Duration.ofMillis(10))
                    .until(() -> !List.of().equals(REDIS.command("PUBSUB", "CHANNELS")));

            Cli.Result result = Cli.at(Stored.userOf("redis.md", REDIS))
                    .run("release", "report", "--token", Long.toString(lease.fencingToken()), "--yes", "--json");

            assertThat(result.out()).isEqualToIgnoringNewLines("{\"released\":true}");
            assertThat(result.err()).doesNotContain("PUBLISH");
            assertThat(told).succeedsWithin(Duration.ofSeconds(20));
            assertThatThrownBy(lease::close).isInstanceOf(LockLostException.class);
        }
    }

    @Test
    void itShowsTheHolderAndActsOnAYes() {
        Cli.Result result = cli.typing(" Yes \n").run(RELEASE);

        assertThat(result.err()).containsSubsequence("web-1", "may still be working", "[y/N]");
        assertThat(result.exit()).isZero();
        assertThat(isHeld()).isFalse();
    }

    @Test
    void anyOtherAnswerAndTheEndOfInputAreANo() {
        for (String answer : List.of("n\n", "\n", "yes?\n", "")) {
            assertThat(cli.typing(answer).run(RELEASE).exit()).isEqualTo(1);
            assertThat(isHeld()).isTrue();
        }
    }

    @Test
    void aYesFromAPipeDoesNotCount() {
        assertThat(cli.piping("y\n").run(RELEASE).complaint(2)).contains("--yes");
        assertThat(isHeld()).isTrue();
    }

    @Test
    void aYesThatIsSetToFalseDoesNotCount() {
        assertThat(cli.run("release", "dish:7", "--token", Stored.TOKEN, "--yes=false")
                        .exit())
                .isEqualTo(2);
        assertThat(isHeld()).isTrue();
    }

    @Test
    void anotherTokenReleasesNothingAndAsksNothing() {
        Cli.Result result = cli.typing("y\n").run("release", "dish:7", "--token", "12345");

        assertThat(result.err())
                .contains("No holder of this lock has that token")
                .doesNotContain("[y/N]");
        assertThat(result.exit()).isEqualTo(1);
        assertThat(isHeld()).isTrue();
    }

    @Test
    void aHolderThatCameDuringTheQuestionIsLeftAlone() {
        String later = "1\nh other.1 1 0 3600000 " + System.currentTimeMillis() * 1_000 + " 99 0 0 web-2 m";

        Cli.Result result = cli.hesitating(() -> REDIS.command("SET", Stored.key("dish:7"), later))
                .run(RELEASE);

        assertThat(result.exit()).isEqualTo(1);
        assertThat(REDIS.command("GET", Stored.key("dish:7"))).isEqualTo(later);
    }

    @Test
    void aConnectionThatEndsDuringTheQuestionDoesNoHarm() {
        Cli.Result result = cli.hesitating(() -> REDIS.command("CLIENT", "KILL", "TYPE", "normal"))
                .run(RELEASE);

        assertThat(result.exit()).isZero();
        assertThat(isHeld()).isFalse();
    }

    @Test
    void aUserWhoCannotTellTheHolderIsWarnedBeforeTheQuestion() {
        assertThat(Cli.at(Stored.userOf("redis.md", REDIS, "-publish"))
                        .typing("n\n")
                        .run(RELEASE)
                        .err())
                .containsSubsequence("only at its next renewal", "[y/N]");
    }

    @Test
    void theManualsViewerMayNotRelease() {
        assertThat(Cli.at(Stored.userOf("cli.md", REDIS))
                        .typing("y\n")
                        .run(RELEASE)
                        .exit())
                .isEqualTo(3);
        assertThat(isHeld()).isTrue();
    }

    @Test
    void aLostReplyIsReportedAsUnknown() {
        try (FaultProxy proxy = FaultProxy.to(REDIS.port())) {
            proxy.dropReply(FaultProxy.command("EVAL", "'revoked'"));

            Cli.Result result =
                    Cli.at("redis://127.0.0.1:" + proxy.port()).typing("y\n").run(RELEASE);

            assertThat(result.err()).contains("may have been released");
            assertThat(result.exit()).isEqualTo(3);
        }
    }
}
