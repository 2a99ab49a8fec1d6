package dev.cdilock.lab.faults;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.SHORT_LEASE;
import static dev.cdilock.lab.rig.Waits.assertWithin;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.since;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.LockInspector.Holder;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Child;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Another JVM is killed or paused. */
final class DeadClientTest extends Faults {
    @Test
    void aHolderPausedPastItsLeaseReportsTheLossAndLeavesItsSuccessorAlone() {
        RedisServer redis = scene.server();
        TestNode node = scene.node(redis);
        Child paused = scene.child(redis);
        long oldToken = Long.parseLong(paused.ask("hold", DISH, Mode.PLAIN, SHORT_LEASE.toMillis()));

        paused.freeze();
        Caller successor = holding(node.named(DISH));
        paused.thaw();

        assertThat(paused.ask("valid", DISH)).isEqualTo("false");
        assertThat(paused.ask("release", DISH)).isEqualTo("lost");
        long token = successor.awaitEntry().fencingToken();
        assertThat(token).isGreaterThan(oldToken);
        throughout(
                ofMillis(500),
                () -> assertThat(node.holders(DISH)).extracting(Holder::token).containsExactly(token));
        successor.release();
    }

    /** The leases end at moments spread over a whole re-check period, so a waiter that only polls would be late. */
    @Test
    @Tag("wide")
    void aWaiterEntersWithin100MillisecondsOfAKilledHoldersExpiry() {
        RedisServer redis = scene.server();
        TestNode node = scene.node(redis).warmedUp();
        Child doomed = scene.child(redis);
        List<String> names =
                IntStream.range(0, 9).mapToObj(number -> DISH + number).toList();
        names.forEach(name -> doomed.ask("hold", name, Mode.PLAIN, 6_000 + 55 * names.indexOf(name)));
        List<Caller> waiters =
                names.stream().map(name -> asking(node.named(name))).toList();
        names.forEach(name -> node.awaitQueued(name, 1));

        doomed.kill();

        List<Long> expiries = names.stream()
                .map(name -> System.nanoTime()
                        + node.holders(name).get(0).remaining().toNanos())
                .toList();
        waiters.forEach(Caller::release);
        List<Duration> late = IntStream.range(0, names.size())
                .mapToObj(number ->
                        between(expiries.get(number), waiters.get(number).answeredAt()))
                .toList();
        assertThat(late).allMatch(delay -> delay.toMillis() >= -2, "not before the expiry");
        assertWithin(ofMillis(100), late);
    }

    @Tag("wide")
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aHundredDeadWaitersDelayTheNextLiveOneByAtMostTwoSeconds(boolean killed) {
        RedisServer redis = scene.server();
        TestNode here = scene.node(redis);
        FaultProxy link = scene.proxy(redis);
        TestNode live = scene.node(redis, link).warmedUp();
        Child doomed = scene.child(redis);
        List<Mode> modes = List.of(Mode.PLAIN, Mode.FAIR, Mode.SHARED, Mode.PERMITS, Mode.ASYNC);
        Caller holder = holding(here.named(modes.stream().map(Mode::name).toArray(String[]::new)));
        modes.forEach(mode -> doomed.ask("queue", mode, mode, 100));
        modes.forEach(mode -> here.awaitQueued(mode.name(), 100));
        List<Caller> waiters = modes.stream()
                .map(mode -> asking(live.named(mode.name()).fair()))
                .toList();
        modes.forEach(mode -> here.awaitQueued(mode.name(), 101));

        if (killed) {
            doomed.kill();
        } else {
            doomed.freeze();
        }
        link.record();
        long start = System.nanoTime();
        holder.release();
        long released = System.nanoTime();
        waiters.forEach(Caller::release);

        assertWithin(
                ofSeconds(2),
                waiters.stream()
                        .map(waiter -> between(released, waiter.answeredAt()))
                        .toList());
        assertThat(link.commands().size() / modes.size())
                .as("calls per waiter")
                .isLessThan(10 + 5 * (int) since(start).toSeconds());
    }

    @Test
    @Tag("protocol")
    void aDeadHoldersShareOrPermitExpiresAlone() {
        RedisServer redis = scene.server();
        TestNode node = scene.node(redis);
        Child doomed = scene.child(redis);
        doomed.ask("hold", "book", Mode.SHARED, SHORT_LEASE.toMillis());
        doomed.ask("hold", "pool", Mode.PERMITS, SHORT_LEASE.toMillis());
        Caller reader = holding(node.named("book").shared().lease(SHORT_LEASE));
        Caller swimmer = holding(node.named("pool").permits(2).lease(SHORT_LEASE));
        Caller writer = asking(node.named("book"));
        Caller nextSwimmer = asking(node.named("pool").permits(2));
        node.awaitQueued("book", 1);
        node.awaitQueued("pool", 1);

        doomed.kill();

        nextSwimmer.awaitEntry();
        await("the dead reader's share to expire")
                .until(() -> node.holders("book").size() == 1);
        assertThat(node.holders("pool")).hasSize(2);
        assertThat(writer.hasEntered()).isFalse();
        List.of(reader, writer, swimmer, nextSwimmer).forEach(Caller::release);
    }

    @Test
    @Tag("wide")
    void minHoldOutlivesACrash() {
        RedisServer redis = scene.server();
        TestNode node = scene.node(redis);
        Child doomed = scene.child(redis);
        doomed.ask("hold", "warm-up", Mode.PLAIN, 500);
        long asked = System.nanoTime();
        doomed.ask("hold", DISH, Mode.PLAIN, 500, 3_000);

        doomed.kill();

        Caller next = holding(node.named(DISH));
        assertThat(between(asked, next.answeredAt())).isGreaterThan(ofMillis(2_998));
        next.release();
    }
}
