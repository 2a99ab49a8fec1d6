package dev.cdilock.lab.crowds;

import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.pause;
import static dev.cdilock.lab.rig.Waits.since;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.Lease;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Client;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Room;
import dev.cdilock.lab.rig.SharedSites;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Waits;
import dev.cdilock.lab.rig.Wiring;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a crowd costs Redis, in lines of the value and in script calls. The same bounds hold for a crowd of any size. */
abstract class CrowdCosts extends Crowds {
    private static final int PLACES_A_NODE = 16;
    private static final Duration LONG_WAIT = ofMinutes(2);

    private final int divisor;

    /** Runs each case with its crowd divided by this. */
    CrowdCosts(int divisor) {
        this.divisor = divisor;
    }

    @ParameterizedTest
    @CsvSource({
        "SHARED, JEDIS_POOL",
        "PERMITS, JEDIS_POOL",
        "SHARED, REDIS_CLUSTER_CLIENT",
        "PERMITS, REDIS_CLUSTER_CLIENT"
    })
    void holdersOfOneNameKeepTheirLeasesOnTwoLinesANode(Mode mode, Client client) {
        int holders = 1_500 / divisor;
        Site site = SharedSites.of(client.topology());
        List<TestNode> nodes = Stream.generate(() -> scene.node(
                                site, client, Wiring.patient().build(), settings -> settings.withLease(ofSeconds(3)))
                        .warmedUp())
                .limit(2)
                .toList();
        Caller bystander = holding(nodes.get(0).named("another dish"));
        Crowd crowd = new Crowd();

        nodes.forEach(node -> crowd.ask(holders / 2, share(node, mode, holders)));

        List<HeldLease> leases = crowd.awaitEntry();
        RedisServer redis = site.serverOf(scene.key(DISH));
        throughout(ofMillis(3_200), () -> assertThat(lines(redis)).isLessThanOrEqualTo(2 * PLACES_A_NODE));
        assertThat(lines(redis)).isLessThanOrEqualTo(2 * 2);
        assertThat(leases).allMatch(Lease::isValid);
        assertThat(nodes.get(0).holders(DISH)).hasSize(holders);
        bystander.release();
        crowd.release();
    }

    @Test
    void readersBehindAWriterTakeOnePlaceANodeAndEnterInAFewCalls() {
        int readers = 1_000 / divisor;
        RedisServer redis = sharedServer();
        FaultProxy link = scene.proxy(redis);
        TestNode there = scene.node(redis);
        Caller writer = holding(there.named(DISH));
        Crowd crowd = new Crowd()
                .ask(readers / 2, scene.node(redis, link).named(DISH).shared())
                .ask(readers / 2, scene.node(redis, link).named(DISH).shared());
        there.awaitQueued(DISH, readers);

        assertThat(lines(redis))
                .as("the writer, and each node's place and sign of life")
                .isLessThanOrEqualTo(1 + 2 * 2);
        assertThat(crowd.answered()).isZero();
        link.record();
        writer.release();

        crowd.awaitEntry();
        assertThat(calls(link)).isLessThanOrEqualTo(20);
        assertThat(lines(redis)).isLessThanOrEqualTo(2 * 2);
        crowd.release();
    }

    @Test
    void fairWaitersAreAllServedFromSixteenPlacesANode() {
        int waiters = 5_000 / divisor;
        RedisServer redis = sharedServer();
        FaultProxy link = scene.proxy(redis);
        TestNode there = scene.node(redis);
        List<TestNode> nodes =
                Stream.generate(() -> scene.node(redis, link)).limit(5).toList();
        Caller first = holding(there.named(DISH));
        Room room = new Room();
        List<Long> lengths = new CopyOnWriteArrayList<>();
        List<CompletableFuture<Void>> served = IntStream.range(0, waiters)
                .mapToObj(number -> nodes.get(number % 5)
                        .named(DISH)
                        .fair()
                        .maxWait(LONG_WAIT)
                        .acquireAsync()
                        .thenAccept(lease -> {
                            try (lease) {
                                room.visit(Duration.ZERO);
                                if (number % 50 == 0) {
                                    lengths.add(lines(redis));
                                }
                            }
                        })
                        .toCompletableFuture())
                .toList();
        there.awaitQueued(DISH, waiters);
        lengths.add(lines(redis));
        link.record();
        long start = System.nanoTime();

        first.release();

        served.forEach(Waits::result);
        assertThat(room.mostAtOnce()).isOne();
        assertThat(Collections.max(lengths))
                .as("the holder, and each node's places and sign of life")
                .isLessThanOrEqualTo(1 + 5 * (PLACES_A_NODE + 1));
        long repeatedAsks = 5 * PLACES_A_NODE * (1 + since(start).dividedBy(ofMillis(500)));
        assertThat(calls(link))
                .as("a place, a claim and a release each")
                .isLessThanOrEqualTo(3L * waiters + repeatedAsks);
    }

    @Test
    void aNodeThatWaitsForManyNamesAsksAboutEachLessOftenAndStillGetsThemAll() {
        int names = 10_000 / divisor;
        Duration round = Collections.min(List.of(ofSeconds(names).dividedBy(400), ofSeconds(8)));
        RedisServer redis = sharedServer();
        FaultProxy link = scene.proxy(redis);
        TestNode there = scene.node(redis);
        TestNode here = scene.node(redis, link).warmedUp();
        Crowd holders = new Crowd();
        Crowd waiters = new Crowd();
        IntStream.range(0, names).forEach(number -> holders.ask(1, there.named(DISH + number)));
        holders.awaitEntry();
        link.record();
        IntStream.range(0, names)
                .forEach(number -> waiters.ask(1, here.named(DISH + number).maxWait(LONG_WAIT)));
        await("each name's first two asks").pollInterval(ofMillis(200)).until(() -> calls(link) >= 2L * names);

        link.record();
        long start = System.nanoTime();
        pause(round);

        assertThat(calls(link))
                .as("asks, where one a name in %s is the aim", round)
                .isLessThanOrEqualTo(2L * names * since(start).toMillis() / round.toMillis());
        assertThat(waiters.answered()).isZero();
        holders.release();
        waiters.release();
    }
}
