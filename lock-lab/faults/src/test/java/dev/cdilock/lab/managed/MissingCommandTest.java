package dev.cdilock.lab.managed;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.cdilock.LockRequest;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Scene;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import java.net.URI;
import java.util.function.UnaryOperator;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A server that lacks a command, or keeps it from the user, as managed ones do. */
@Tag("wide")
final class MissingCommandTest {
    private static final String DISH = "dish";

    @RegisterExtension
    final Scene scene = new Scene();

    enum Way {
        RENAMED,
        ACL
    }

    @ParameterizedTest
    @CsvSource({
        "RENAMED, CONFIG,",
        "ACL, CONFIG,",
        "RENAMED, CLIENT,",
        "ACL, CLIENT,",
        "RENAMED, WAIT,",
        "ACL, WAIT,",
        "RENAMED, HELLO,",
        "RENAMED, INFO, not recovered",
        "ACL, INFO, not recovered",
        "RENAMED, SUBSCRIBE, waiters poll",
        "ACL, SUBSCRIBE, waiters poll",
        "RENAMED, PUBLISH, waiters poll",
        "ACL, PUBLISH, waiters poll"
    })
    void locksWorkWithoutItAndANodeSaysWhatThatCosts(Way way, String command, String warning) {
        RedisServer redis = lacking(way, command);
        TestNode here = node(redis, 0);
        TestNode there = scene.node(redis);
        int expected = warning == null ? 0 : 2;
        scene.awaitWarnings(expected);

        Caller holder = holding(here.named(DISH));
        Caller waiter = asking(there.named(DISH));
        here.awaitQueued(DISH, 1);
        assertThat(waiter.hasEntered()).isFalse();
        holder.release();
        waiter.release();

        assertThat(here.isReady()).isTrue();
        assertThat(scene.warnings()).hasSize(expected).allMatch(each -> each.contains(warning));
    }

    @Tag("protocol")
    @ParameterizedTest
    @CsvSource({
        "RENAMED, TIME, may call TIME", "ACL, TIME, may call TIME",
        "RENAMED, EVAL, need scripts", "ACL, EVAL, need scripts",
        "RENAMED, WAIT, cdilock.replica-acks", "ACL, WAIT, cdilock.replica-acks"
    })
    void theStartFailsWithTheCause(Way way, String command, String cause) {
        RedisServer redis = lacking(way, command);

        assertThatIllegalStateException().isThrownBy(() -> node(redis, 1)).withMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({"TIME, may call TIME", "WAIT, cdilock.replica-acks"})
    void ifRedisWasDownAtTheStartACallFailsAtOnceAndTheNodeIsNotReady(String command, String cause) {
        RedisServer redis = lacking(Way.RENAMED, command);
        redis.kill();
        TestNode node = node(redis, 1);
        redis.restart();

        assertFailsAtOnce(node.named(DISH), cause);

        await("the node not to be ready").until(() -> !node.isReady());
        throughout(ofMillis(500), () -> assertThat(node.isReady()).isFalse());
        node.close();
        redis.command("FLUSHALL");
    }

    /** Redis repeats the arguments of a command that it does not know. */
    @Test
    void aClientThatInsistsOnHelloIsToldSoWithoutItsPassword() {
        RedisServer redis = lacking(Way.RENAMED, "HELLO");
        URI url = URI.create("redis://app:hunter2@127.0.0.1:" + redis.port() + "?protocol=3");
        TestNode node = scene.node(Site.of(redis), url, UnaryOperator.identity());

        Throwable refusal = assertFailsAtOnce(node.named(DISH), "no HELLO");

        assertThat(Throwables.getStackTrace(refusal) + scene.logged()).doesNotContain("hunter2");
    }

    @Test
    void whereOnlyPublishIsRefusedAWaiterPolls() {
        assertPolls(lacking(Way.ACL, "PUBLISH"), "refused PUBLISH");
    }

    @Test
    void whereWhatAScriptPublishesIsLostAWaiterPolls() {
        RedisServer redis =
                scene.server("--rename-command", "PUBLISH", "hidden", "--rename-command", "SPUBLISH", "PUBLISH");

        assertPolls(redis, "does not reach this node");
    }

    @Test
    void aNameThatAProxyHashesApartFromItsCounterFailsAtOnceWithTheCause() {
        RedisServer redis = scene.server();
        FaultProxy link = scene.proxy(redis);
        link.failAll(scene.scriptOn("a}b"), "CROSSSLOT Keys in request don't hash to the same slot");
        TestNode node = scene.node(redis, link);

        assertFailsAtOnce(node.named("a}b"), "leave braces out");

        assertThat(node.isFree(DISH)).isTrue();
    }

    /** A node that counts on pushes would need 20 s for as many requests. */
    private void assertPolls(RedisServer redis, String warning) {
        FaultProxy link = scene.proxy(redis);
        TestNode there = scene.node(redis, link);
        assertThat(scene.awaitWarnings(1)).singleElement().asString().contains(warning);
        Caller holder = holding(scene.node(redis).named(DISH));
        link.record();

        Caller waiter = asking(there.named(DISH));

        await("40 requests")
                .atMost(ofSeconds(15))
                .until(() ->
                        link.commands().stream().filter(scene.scriptOn(DISH)).count() >= 40);
        holder.release();
        waiter.release();
        assertThat(scene.awaitWarnings(2)).as("one for each node").hasSize(2);
    }

    private static Throwable assertFailsAtOnce(LockRequest request, String cause) {
        Throwable refusal = asking(request.maxWait(ofMinutes(10))).awaitRefusal();
        assertThat(refusal).isInstanceOf(LockUnavailableException.class).hasMessageContaining(cause);
        return refusal;
    }

    private RedisServer lacking(Way way, String command) {
        if (way == Way.RENAMED) {
            return scene.server("--rename-command", command, "hidden");
        }
        RedisServer redis = scene.server();
        redis.command("ACL", "SETUSER", "default", "-" + command);
        return redis;
    }

    private TestNode node(RedisServer redis, int replicaAcks) {
        return scene.node(Site.of(redis), redis.uri(), settings -> settings.withReplicaAcks(replicaAcks));
    }
}
