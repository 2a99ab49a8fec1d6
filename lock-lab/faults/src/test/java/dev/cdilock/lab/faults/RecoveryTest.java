package dev.cdilock.lab.faults;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.await;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.HeldLease;
import dev.cdilock.LockInspector;
import dev.cdilock.LockInspector.Holder;
import dev.cdilock.LockLostException;
import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A standalone Redis loses its locks, on default settings but for a window that a busy machine can keep. */
final class RecoveryTest extends Faults {
    private static final Duration WINDOW = ofSeconds(4);

    @BeforeEach
    void callsAreCutOff() {
        scene.allowTombstones();
    }

    private static LockSettings recovering(LockSettings settings) {
        return defaultGrace(settings).withRecoveryWindow(WINDOW);
    }

    @Test
    @Tag("protocol")
    void inEveryModeAHolderKeepsItsLeaseThroughAnEmptyRestartAndNoWaiterEnters() {
        RedisServer redis = scene.server();
        TestNode here = scene.node(redis, RecoveryTest::recovering);
        TestNode there = scene.node(redis, RecoveryTest::recovering);
        List<Caller> holders = Stream.of(Mode.values())
                .map(mode -> holding(mode, mode.request(here, mode.name())))
                .toList();
        List<Caller> writers = Stream.of(Mode.values())
                .map(mode -> asking(there.named(mode.name())))
                .toList();
        long token = holders.get(0).awaitEntry().fencingToken();

        redis.restart();
        there.warmedUp();
        Stream.of(Mode.values()).forEach(mode -> there.awaitQueued(mode.name(), 1));

        assertThat(writers).noneMatch(Caller::hasEntered);
        assertThat(here.holders(Mode.PLAIN.name())).map(Holder::token).containsExactly(token);
        holders.forEach(Caller::release);
        writers.forEach(Caller::release);
    }

    @Test
    void aCallThatRunsOutOfTimeInTheWindowIsUnavailableEvenOnANodeThatIsNew() {
        RedisServer redis = scene.server();
        TestNode old = scene.node(redis, settings -> recovering(settings).withRecoveryWindow(ofMinutes(5)));
        Caller holder = holding(old.named(DISH).minHold(ofMinutes(10)));

        redis.restart();
        await("the reclaim")
                .until(() -> redis.command("EXISTS", scene.key(DISH)).equals(1L));

        TestNode fresh = scene.node(redis, RecoveryTest::recovering);
        for (String name : List.of(DISH, "free")) {
            assertThatThrownBy(fresh.named(name).maxWait(ofSeconds(1))::tryAcquire)
                    .isInstanceOf(LockUnavailableException.class)
                    .hasMessageContaining("recovery-window");
        }
        holder.release();
        assertThat(fresh.holders(DISH)).singleElement().satisfies(resting -> {
            assertThat(resting.mode()).isEqualTo("minHold");
            assertThat(resting.remaining()).isBetween(ofMinutes(9), ofMinutes(10));
        });
        redis.command("DEL", scene.key(DISH));
    }

    @Test
    void aFirstReplicaAndANewConnectionOpenNoWindow() {
        RedisServer redis = scene.server();
        TestNode node = scene.node(redis, settings -> settings.withRecoveryWindow(ofMinutes(5)));

        scene.own(RedisServer.startReplicaOf(redis));
        redis.command("CLIENT", "KILL", "TYPE", "normal");

        holding(node.named(DISH)).release();
    }

    @Test
    @Tag("wide")
    void aHolderThatComesAfterTheWindowIsToldAlthoughTheLockIsFreeAgain() {
        RedisServer redis = scene.server();
        FaultProxy link = scene.proxy(redis);
        Caller cutOff =
                holding(scene.node(redis, link, RecoveryTest::recovering).named(DISH));
        TestNode other = scene.node(redis, Faults::defaultGrace).warmedUp();

        link.refuse();
        redis.restart();
        holding(other.named(DISH)).release();
        link.heal();

        cutOff.awaitLoss();
        assertThatThrownBy(cutOff::release).isInstanceOf(LockLostException.class);
    }

    @Test
    void aHolderIsToldIfItMissesTheWindowOfANodeThatNeverKnewIt() {
        RedisServer redis = scene.server();
        FaultProxy link = scene.proxy(redis);
        Caller cutOff =
                holding(scene.node(redis, link, RecoveryTest::recovering).named(DISH));

        link.refuse();
        redis.restart();
        holding(scene.node(redis).named(DISH)).release();
        link.heal();

        cutOff.awaitLoss();
        assertThatThrownBy(cutOff::release).isInstanceOf(LockLostException.class);
    }

    @Test
    void tokensKeepRisingOnAPrimaryWhoseClockIsBehind() {
        RedisServer redis = scene.server();
        TestNode node = scene.node(redis, RecoveryTest::recovering);
        // This is what the old primary leaves if its clock is years ahead.
        redis.command("SET", scene.counterKey(DISH), "2100000000000000");
        Caller before = holding(node.named(DISH));
        before.release();

        redis.restart();

        Caller after = holding(node.named(DISH));
        assertThat(after.awaitEntry().fencingToken())
                .isGreaterThan(before.awaitEntry().fencingToken());
        after.release();
    }

    @Test
    void withoutInfoLocksWorkAndOneWarningSaysWhatRecoveryLacks() {
        RedisServer redis = scene.server();
        FaultProxy link = scene.proxy(redis);
        link.failAll(FaultProxy.command("INFO"), "ERR unknown command 'INFO'");
        TestNode node = scene.node(redis, link).warmedUp();

        link.cut();
        node.warmedUp();

        assertThat(scene.awaitWarnings(1)).singleElement().asString().contains("INFO", "not recovered");
    }

    @Test
    void aDowngradedLeaseAndTheReaderBesideItAreBothReclaimedAsShared() {
        scene.allowTombstones();
        RedisServer redis = scene.server();
        TestNode node = scene.node(redis);
        try (HeldLease writer = node.named(DISH).acquire()) {
            writer.downgrade();
            try (HeldLease unused = scene.node(redis).named(DISH).shared().acquire()) {
                redis.restart();

                await("both reclaims")
                        .ignoreException(LockUnavailableException.class)
                        .untilAsserted(() -> assertThat(node.holders(DISH))
                                .extracting(LockInspector.Holder::mode)
                                .containsExactly("shared", "shared"));
            }
        }
    }
}
