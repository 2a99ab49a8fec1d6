package dev.cdilock.lab.crowds;

import static dev.cdilock.lab.rig.Waits.LONG_LEASE;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.pause;
import static java.time.Duration.ofMillis;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.Lease;
import dev.cdilock.LockInspector.Holder;
import dev.cdilock.LockRequest;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Room;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import dev.cdilock.testkit.Trap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Readers and permit holders of one node share what Redis has granted. */
final class LocalSharingTest extends Crowds {
    private final RedisServer redis = sharedServer();

    @Test
    void aHundredReadersWithNoWriterSeldomCallRedis() {
        FaultProxy link = scene.proxy(redis);
        LockRequest read = scene.node(redis, link).warmedUp().named(DISH).shared();
        link.record();

        try (Regulars readers = new Regulars(100, number -> read, number -> pause(ofMillis(50 + number)))) {
            readers.awaitVisits(1_000);

            assertThat(calls(link)).as("calls, where two a visit share nothing").isLessThan(readers.visits() / 4);
        }
    }

    @Test
    void permitsPassFromThreadToThreadWithNoRoundTrip() {
        FaultProxy link = scene.proxy(redis);
        LockRequest permit = scene.node(redis, link).warmedUp().named(DISH).permits(4);
        link.record();

        try (Regulars users = new Regulars(16, number -> permit, number -> {})) {
            users.awaitVisits(5_000);

            assertThat(calls(link)).as("calls, where two a visit pass nothing").isLessThan(users.visits() / 2);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void threadsOnTwoNodesNeverExceedThePermitsAndAreAllServed(int largestTake) {
        List<TestNode> nodes = List.of(scene.node(redis), scene.node(redis));
        Room room = new Room();

        try (Regulars users = new Regulars(
                24,
                number -> nodes.get(number % 2).named(DISH).permits(5).take(1 + number % largestTake),
                number -> room.visit(1 + number % largestTake, ofMillis(1)))) {
            users.awaitVisitsOfEach(20);
        }

        assertThat(room.mostAtOnce()).isBetween(largestTake + 1, 5);
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "PERMITS"})
    void callersBeyondMaxWaitersEnterANameThatHasRoomForThem(Mode mode) {
        FaultProxy link = scene.proxy(redis);
        TestNode node =
                scene.node(redis, link, settings -> settings.withMaxWaiters(20)).warmedUp();
        Trap firstReply = link.holdReply(scene.scriptOn(DISH));

        Crowd crowd = new Crowd().ask(100, share(node, mode, 100));
        firstReply.release();

        assertThat(crowd.awaitEntry()).allMatch(Lease::isValid);
        crowd.release();
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "PERMITS"})
    void theInspectorListsEachHolderAsTheyComeAndGo(Mode mode) {
        TestNode here = scene.node(redis, settings -> settings.withNodeName("here"));
        TestNode there = scene.node(redis, settings -> settings.withNodeName("there"));
        Crowd staying = new Crowd().ask(12, share(here, mode, 50)).ask(5, share(there, mode, 50));
        Crowd leaving = new Crowd().ask(20, share(here, mode, 50));

        awaitListed(there, Map.of("here", 32L, "there", 5L));
        assertThat(there.holders(DISH)).map(Holder::mode).containsOnly(mode == Mode.SHARED ? "shared" : "permit");
        leaving.release();

        awaitListed(there, Map.of("here", 12L, "there", 5L));
        staying.release();
    }

    /** It gives up long before a renewal, which would also bring the count. */
    private static void awaitListed(TestNode witness, Map<String, Long> holdersByNode) {
        await("the inspector's count")
                .atMost(LONG_LEASE.dividedBy(10))
                .untilAsserted(() -> assertThat(
                                witness.holders(DISH).stream().collect(groupingBy(Holder::node, counting())))
                        .isEqualTo(holdersByNode));
    }
}
