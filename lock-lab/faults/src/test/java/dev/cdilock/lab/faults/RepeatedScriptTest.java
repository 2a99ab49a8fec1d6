package dev.cdilock.lab.faults;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.SHORT_LEASE;
import static dev.cdilock.lab.rig.Waits.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A reply is lost, or Redis forgets the scripts, so that a call is sent again. */
@Tag("protocol")
final class RepeatedScriptTest extends Faults {
    @ParameterizedTest
    @EnumSource
    void anAcquireAndAReleaseThatRunTwiceCountOnce(Mode mode) {
        scene.allowTombstones();
        RedisServer redis = scene.server();
        TestNode there = scene.node(redis);
        FaultProxy link = scene.proxy(redis);
        TestNode here = scene.node(redis, link, mode::settings).warmedUp();

        var acquire = link.dropReply(scene.scriptOn(DISH));
        Caller holder = holding(mode, mode.request(here, DISH));
        assertThat(acquire.isSprung()).isTrue();
        assertThat(there.holders(DISH)).hasSize(1);

        Caller successor = asking(there.named(DISH));
        there.awaitQueued(DISH, 1);
        var release = link.dropReply(scene.scriptOn(DISH));
        holder.release();
        assertThat(release.isSprung()).isTrue();

        successor.awaitEntry();
        here.assertIdle();
        assertThat(holder.wasToldOfLoss()).isFalse();
        assertThat(here.isFree(DISH)).isFalse();
        successor.release();
    }

    @Test
    void flushingTheScriptsIsInvisible() {
        RedisServer redis = scene.server();
        TestNode here = scene.node(redis).warmedUp();
        TestNode there = scene.node(redis).warmedUp();

        redis.command("SCRIPT", "FLUSH");
        Caller holder = holding(here.named(DISH).lease(SHORT_LEASE));
        throughout(SHORT_LEASE.multipliedBy(2), () -> {
            redis.command("SCRIPT", "FLUSH");
            holder.awaitEntry().ensureValid();
        });
        Caller waiter = asking(there.named(DISH));
        here.awaitQueued(DISH, 1);
        redis.command("SCRIPT", "FLUSH");
        holder.release();
        waiter.awaitEntry();
        redis.command("SCRIPT", "FLUSH");
        waiter.release();

        assertThat(Site.of(redis).lockKeys(scene.prefix())).isEmpty();
        assertThat(scene.warnings()).isEmpty();
    }
}
