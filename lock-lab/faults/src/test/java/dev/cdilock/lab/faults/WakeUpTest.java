package dev.cdilock.lab.faults;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.assertWithin;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Client;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.Tasks;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Wiring;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.ProxiedConnection;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.RedisProtocol;

/** The subscription that wakes waiters is broken or forbidden. */
final class WakeUpTest extends Faults {
    @Tag("wide")
    @ParameterizedTest
    @CsvSource({"RESP2, true", "RESP2, false", "RESP3, true", "RESP3, false"})
    void withoutItsSubscriptionAWaiterIsAtMostASecondLateAndTheNodeSubscribesAgain(
            RedisProtocol protocol, boolean killed) {
        RedisServer redis = scene.server();
        FaultProxy link = scene.proxy(redis);
        TestNode here = scene.node(redis);
        TestNode there = scene.node(
                Site.of(redis).via(link.port()),
                Client.REDIS_CLIENT,
                Wiring.patient().protocol(protocol).build(),
                Faults::defaultGrace);
        scene.allowTombstones();
        List<ProxiedConnection> broken = new ArrayList<>();

        List<Duration> late = handOver(here, there, () -> {
            await("the subscription").until(() -> !subscriptions(link).isEmpty());
            broken.addAll(subscriptions(link));
            broken.forEach(killed ? ProxiedConnection::cut : ProxiedConnection::blackHole);
        });

        assertWithin(ofSeconds(1), late);
        await("a new subscription").until(() -> !broken.containsAll(subscriptions(link)));
    }

    @Test
    @Tag("protocol")
    void aUserWithNoChannelsPollsAndIsWarnedOnce() {
        RedisServer redis = scene.server();
        redis.command(
                "ACL", "SETUSER", "narrow", "on", ">secret", "~" + scene.prefix() + ":*", "resetchannels", "+@all");
        JedisClientConfig narrow =
                Wiring.patient().user("narrow").password("secret").build();
        TestNode here = scene.node(Site.of(redis), Client.JEDIS_POOL, narrow, UnaryOperator.identity());
        TestNode there = scene.node(Site.of(redis), Client.JEDIS_POOL, narrow, UnaryOperator.identity());

        assertWithin(ofSeconds(1), handOver(here, there, () -> {}));
        assertWithin(ofSeconds(1), handOver(there, here, () -> {}));

        scene.awaitWarnings(2);
        throughout(
                ofSeconds(1),
                () -> assertThat(scene.warnings()).as("one for each node").hasSize(2));
    }

    @Test
    void behindAProxyThatRefusesSubscribeANodePollsAndIsWarnedOnce() {
        RedisServer redis = scene.server();
        FaultProxy link = scene.proxy(redis);
        link.failAll(FaultProxy.command("SUBSCRIBE"), "ERR unknown command 'SUBSCRIBE'");

        assertWithin(ofSeconds(1), handOver(scene.node(redis), scene.node(redis, link), () -> {}));

        scene.awaitWarnings(1);
        throughout(ofSeconds(2), () -> assertThat(scene.warnings()).hasSize(1));
    }

    /** Queues five waiters, runs the fault, releases, and returns how long after its release each waiter entered. */
    private static List<Duration> handOver(TestNode from, TestNode to, Runnable fault) {
        List<String> names =
                IntStream.range(0, 5).mapToObj(number -> DISH + number).toList();
        List<Caller> holders =
                names.stream().map(name -> holding(from.named(name))).toList();
        List<Caller> waiters =
                names.stream().map(name -> asking(to.named(name))).toList();
        names.forEach(name -> from.awaitQueued(name, 1));
        fault.run();
        List<Duration> late = new CopyOnWriteArrayList<>();
        Tasks.together(names.size(), number -> {
            holders.get(number).release();
            long released = System.nanoTime();
            waiters.get(number).release();
            late.add(between(released, waiters.get(number).answeredAt()));
        });
        return late;
    }

    private static List<ProxiedConnection> subscriptions(FaultProxy link) {
        return link.connections().stream()
                .filter(open -> open.hasSent("SUBSCRIBE"))
                .toList();
    }
}
