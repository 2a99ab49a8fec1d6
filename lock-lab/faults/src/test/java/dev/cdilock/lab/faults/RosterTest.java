package dev.cdilock.lab.faults;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.PATIENCE;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Client;
import dev.cdilock.lab.rig.Ring;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Wiring;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisCluster;
import dev.cdilock.testkit.RedisServer;
import dev.cdilock.testkit.Trap;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On default settings, a window lasts until every node that another knows of has reclaimed its leases. */
final class RosterTest extends Faults {
    @BeforeEach
    void callsAreCutOff() {
        scene.allowTombstones();
    }

    @Test
    @Tag("protocol")
    void aFlushCostsNoLeaseAndLetsNobodyIn() {
        RedisServer redis = scene.server();
        Ring ring = new Ring(List.of(node(redis), node(redis), node(redis)));

        redis.command("FLUSHALL");

        awaitWindow(redis);
        ring.assertIntact();
    }

    @Test
    @Tag("wide")
    void norDoesAnEmptyRestartOfAServerThatRefusesInfo() {
        RedisServer redis = scene.server();
        Ring ring = new Ring(Stream.generate(() -> scene.proxy(redis))
                .limit(2)
                .map(link -> {
                    link.failAll(FaultProxy.command("INFO"), "ERR unknown command 'INFO'");
                    return scene.node(redis, link, Ring::defaults);
                })
                .toList());

        redis.restart();

        awaitWindow(redis);
        ring.assertIntact();
    }

    @Test
    @Tag("wide")
    void norDoesAFlushOnACluster() {
        Site site = Site.of(scene.own(RedisCluster.start(2, 0, "--cluster-node-timeout", "15000")));
        Ring ring = new Ring(Stream.of(Client.REDIS_CLUSTER_CLIENT, Client.JEDIS_CLUSTER)
                .map(client -> scene.node(site, client, Wiring.patient().build(), Ring::defaults))
                .toList());

        site.onEveryPrimary("FLUSHALL");

        await("the records")
                .until(() -> site.keys(scene.prefix()).stream()
                                .filter(key -> key.endsWith(":primary:"))
                                .count()
                        == 2);
        ring.assertIntact();
    }

    @Test
    void whatAnEmptiedServerGrantsDoesNotCountAndIsNotInTheHoldersWay() {
        RedisServer redis = scene.server();
        FaultProxy link = scene.proxy(redis);
        TestNode other = scene.node(redis, link).warmedUp();
        FaultProxy holdersLink = scene.proxy(redis);
        Caller holder = holding(scene.node(redis, holdersLink).named(DISH));
        Trap request = link.holdRequest(scene.scriptOn(DISH));
        Caller waiter = asking(other.named(DISH));
        request.awaitRequest();
        holdersLink.blackHole();

        redis.command("FLUSHALL");
        request.release();
        request.awaitReply();
        holdersLink.heal();

        await("an end to the window")
                .until(() -> waiter.hasEntered() || stored(redis).contains("\nw "));
        assertThat(waiter.hasEntered()).isFalse();
        holder.release();
        waiter.release();
    }

    @ParameterizedTest
    @Tag("wide")
    @ValueSource(booleans = {false, true})
    void aNewNodeThatComesFirstOpensAWindow(boolean flush) throws Exception {
        RedisServer redis = scene.server();
        redis.restart();
        FaultProxy link = scene.proxy(redis);
        Caller holder = holding(scene.node(redis, link, Ring::defaults).named(DISH));

        link.refuse();
        loseData(redis, flush);
        FutureTask<Caller> newcomer = new FutureTask<>(() -> asking(node(redis).named(DISH)));
        new Thread(newcomer).start();
        await("the new node's record").until(() -> redis.command("GET", scene.prefix() + ":{0}:primary:") != null);
        link.heal();

        Caller waiter = newcomer.get();
        await("an end to the window")
                .until(() -> waiter.hasEntered() || stored(redis).contains("\nw "));
        assertThat(waiter.hasEntered()).isFalse();
        holder.release();
        waiter.release();
    }

    @Test
    void aFirstCallOnAFreshRedisIsNotRefused() {
        RedisServer redis = scene.server();
        redis.restart();

        assertThat(node(redis).isFree(DISH)).isTrue();
    }

    @ParameterizedTest
    @Tag("wide")
    @ValueSource(booleans = {false, true})
    void theWindowWaitsForAHolderThatIsCutOffAndNoLonger(boolean flush) {
        RedisServer redis = scene.server();
        FaultProxy link = scene.proxy(redis);
        Caller holder = holding(scene.node(redis, link, Ring::defaults).named(DISH));
        TestNode other = node(redis);

        link.refuse();
        loseData(redis, flush);
        Caller waiter = asking(other.named(DISH).maxWait(PATIENCE));
        throughout(ofSeconds(4), () -> assertThat(waiter.hasEntered()).isFalse());
        link.heal();

        other.awaitQueued(DISH, 1);
        assertThat(window(redis)).isBetween(ofSeconds(4), ofSeconds(9));
        holder.release();
        waiter.release();
    }

    @Test
    @Tag("wide")
    void aHolderThatStaysCutOffHasLostItsLeaseWhenTheWindowEndsAfterTenSeconds() {
        RedisServer redis = scene.server();
        FaultProxy link = scene.proxy(redis);
        Caller holder = holding(scene.node(redis, link, Ring::defaults).named(DISH));
        TestNode other = node(redis);

        link.refuse();
        redis.restart();

        assertLostBeforeAWriterEnters(holder, other.named(DISH).maxWait(PATIENCE));
        assertThat(window(redis)).isEqualTo(ofSeconds(10));
        link.heal();
    }

    @Test
    void aNodeThatHasStoppedIsNotWaitedFor() {
        RedisServer redis = scene.server();
        node(redis).close();
        TestNode node = node(redis);

        redis.restart();

        awaitWindow(redis);
        node.warmedUp();
        assertThat(window(redis)).isBetween(ofSeconds(2), ofSeconds(4));
    }

    @ParameterizedTest
    @Tag("wide")
    @ValueSource(booleans = {false, true})
    void aNodeThatHasDiedLeavesTheRoster(boolean flushAgainAndAgain) {
        RedisServer redis = scene.server();
        FaultProxy link = scene.proxy(redis);
        scene.node(redis, link, Ring::defaults);
        node(redis);

        link.refuse();

        await("one node to be left").pollInterval(ofSeconds(2)).until(() -> {
            Object roster = redis.command("GET", scene.prefix() + ":{0}:nodes:");
            if (flushAgainAndAgain) {
                redis.command("FLUSHALL");
            }
            return String.valueOf(roster).lines().count() == 2;
        });
    }

    private TestNode node(RedisServer redis) {
        return scene.node(redis, Ring::defaults);
    }

    private static void loseData(RedisServer redis, boolean flush) {
        if (flush) {
            redis.command("FLUSHALL");
        } else {
            redis.restart();
        }
    }

    private String stored(RedisServer redis) {
        return String.valueOf(redis.command("GET", scene.key(DISH)));
    }

    private void awaitWindow(RedisServer redis) {
        await("a window").until(() -> !window(redis).isZero());
    }

    /** How long the window is, by the documented record. */
    private Duration window(RedisServer redis) {
        String[] words = Objects.toString(redis.command("GET", scene.prefix() + ":{0}:primary:"), "none 0 0")
                .split(" ", -1);
        return Duration.ofNanos((Long.parseLong(words[2]) - Long.parseLong(words[1])) * 1_000);
    }
}
