package dev.cdilock.lab.faults;

import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.SHORT_LEASE;
import static dev.cdilock.lab.rig.Waits.assertWithin;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.pause;
import static dev.cdilock.lab.rig.Waits.result;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.HeldLease;
import dev.cdilock.Lease;
import dev.cdilock.LockInspector.Holder;
import dev.cdilock.LockLostException;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Room;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.Tasks;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Renewal goes on for as long as a lock is held, and no longer. */
final class RenewalTest extends Faults {
    @Test
    @Tag("wide")
    void fiveThreadsThatEachHoldForTwiceTheLeaseRunOneAfterAnother() {
        RedisServer redis = scene.server();
        List<TestNode> nodes = List.of(scene.node(redis), scene.node(redis));
        Room room = new Room();

        Tasks.together(
                5,
                number -> Mode.PLAIN.run(
                        nodes.get(number % 2).named(DISH).lease(SHORT_LEASE),
                        lease -> room.visit(SHORT_LEASE.multipliedBy(2))));

        assertThat(room.visits()).isEqualTo(5);
        assertThat(room.mostAtOnce()).isOne();
    }

    @Test
    @Tag("protocol")
    void afterQuickCyclesNoKeyComesBackAndNoRenewalIsSent() {
        RedisServer redis = scene.server();
        FaultProxy link = scene.proxy(redis);
        TestNode node = scene.node(redis, link);
        for (Mode mode : Mode.values()) {
            for (int cycle = 0; cycle < 20; cycle++) {
                mode.run(mode.request(node, DISH + mode + cycle).lease(SHORT_LEASE), Lease::ensureValid);
            }
        }
        await("the last minHold to end")
                .until(() -> Site.of(redis).lockKeys(scene.prefix()).isEmpty());

        link.record();
        throughout(
                SHORT_LEASE,
                () -> assertThat(Site.of(redis).lockKeys(scene.prefix())).isEmpty());

        assertThat(link.commands()).noneMatch(command -> command.toString().contains(DISH));
    }

    @Test
    @Tag("protocol")
    void aRenewalThatArrivesAfterTheReleaseCreatesNoLock() {
        RedisServer redis = scene.server();
        FaultProxy link = scene.proxy(redis);
        TestNode node = scene.node(redis, link);
        Caller holder = holding(node.named(DISH).lease(ofSeconds(3)));
        await("the first renewal, which caches the script")
                .until(() -> node.holders(DISH).get(0).age().compareTo(ofMillis(1500)) > 0);
        var renewal = link.holdRequest(scene.scriptOn(DISH));
        renewal.awaitRequest();
        holder.release();

        renewal.release();
        renewal.awaitReply();

        assertThat(Site.of(redis).lockKeys(scene.prefix())).isEmpty();
        assertThat(holder.wasToldOfLoss()).isFalse();
    }

    @Test
    void aDeletedKeyIsNoticedWithinOneRenewalPeriodAndTheNextLeaseIsRenewed() {
        RedisServer redis = scene.server();
        TestNode node = scene.node(redis).warmedUp();
        Duration period = ofSeconds(1);
        List<Duration> noticed = new CopyOnWriteArrayList<>();

        Tasks.together(5, number -> {
            String name = DISH + number;
            Caller holder = holding(node.named(name).lease(period.multipliedBy(3)));
            pause(ofMillis(150 + 50L * number));
            redis.command("DEL", scene.key(name));
            long deleted = System.nanoTime();
            noticed.add(between(deleted, holder.awaitLoss()));

            try (HeldLease next = node.named(name).lease(SHORT_LEASE).acquire()) {
                assertThatThrownBy(holder::release).isInstanceOf(LockLostException.class);
                throughout(SHORT_LEASE.multipliedBy(3), next::ensureValid);
                assertThat(node.holders(name)).extracting(Holder::token).containsExactly(next.fencingToken());
            }
        });

        assertWithin(period, noticed);
    }

    @Test
    void aLossCallbackThatBlocksDoesNotStopRenewal() {
        RedisServer redis = scene.server();
        TestNode node = scene.node(redis).warmedUp();
        Caller doomed = holding(node.named("doomed").lease(SHORT_LEASE));
        Caller other = holding(node.named(DISH).lease(SHORT_LEASE));
        CompletableFuture<Void> blocked = new CompletableFuture<>();
        CompletableFuture<Void> goOn = new CompletableFuture<>();
        doomed.awaitEntry().onLost(() -> {
            blocked.complete(null);
            goOn.join();
        });

        redis.command("DEL", scene.key("doomed"));
        result(blocked);
        throughout(SHORT_LEASE.multipliedBy(2), other.awaitEntry()::ensureValid);

        goOn.complete(null);
        other.release();
        assertThatThrownBy(doomed::release).isInstanceOf(LockLostException.class);
    }
}
