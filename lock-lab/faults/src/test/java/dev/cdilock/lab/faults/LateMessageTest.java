package dev.cdilock.lab.faults;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.pause;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockInterruptedException;
import dev.cdilock.LockLostException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Requests, replies and pushes that arrive when their time is over. */
@Tag("wide")
final class LateMessageTest extends Faults {
    private static final String LOADING = "LOADING Redis is loading the dataset in memory";

    private RedisServer redis;
    private FaultProxy link;
    private TestNode direct;
    private TestNode distant;

    @Test
    void aGrantWhoseReplyOutlastsItsLeaseDoesNotStartTheBody() {
        connect();
        var grant = link.holdReply(scene.scriptOn(DISH));
        Caller late = asking(distant.named(DISH).lease(ofMillis(400)));
        grant.awaitReply();
        Caller successor = holding(direct.named(DISH));

        grant.release();

        throughout(ofSeconds(1), () -> assertThat(late.hasEntered()).isFalse());
        late.interrupt();
        assertThat(late.awaitRefusal()).isInstanceOf(LockInterruptedException.class);
        successor.release();
    }

    @Test
    void aLeaseCountsFromTheRequestNotFromTheReply() {
        connect();
        var grant = link.holdReply(scene.scriptOn(DISH));
        Caller holder = asking(distant.named(DISH).lease(ofSeconds(3)));
        grant.awaitReply();
        pause(ofMillis(400));
        grant.release();
        holder.awaitEntry();

        link.failAll(scene.scriptOn(DISH), LOADING);

        assertLostBeforeAWriterEnters(holder, direct.named(DISH));
        link.heal();
    }

    @Test
    void aRenewalCountsFromTheRequestNotFromTheReply() {
        connect();
        Caller holder = holding(distant.named(DISH).lease(ofSeconds(3)));
        await("the first renewal").until(() -> direct.holders(DISH).get(0).age().compareTo(ofMillis(1500)) > 0);
        var renewal = link.holdReply(scene.scriptOn(DISH));
        renewal.awaitReply();

        link.failAll(scene.scriptOn(DISH), LOADING);
        pause(ofMillis(300));
        renewal.release();

        assertLostBeforeAWriterEnters(holder, direct.named(DISH));
        link.heal();
    }

    @Test
    @Tag("protocol")
    void aPushThatOutlastsItsClaimWindowDoesNotStartTheBody() {
        connect();
        Caller holder = holding(direct.named(DISH));
        Caller late = asking(distant.named(DISH));
        direct.awaitQueued(DISH, 1);
        link.blackHole();
        holder.release();
        Caller successor = holding(direct.named(DISH));

        link.heal();

        throughout(ofSeconds(1), () -> assertThat(late.hasEntered()).isFalse());
        successor.release();
        late.release();
    }

    @Test
    void aPushedGrantThatCannotBeClaimedEndsBeforeTheNextCallerEnters() {
        connect();
        await("the subscription").until(() -> link.connections().stream().anyMatch(open -> open.hasSent("SUBSCRIBE")));
        Caller holder = holding(direct.named(DISH));
        Caller pushed = asking(distant.named(DISH));
        direct.awaitQueued(DISH, 1);
        link.failAll(scene.scriptOn(DISH), LOADING);

        holder.release();

        // On a slow machine the push itself may be too late, and then the body must not start at all.
        Mode.PLAIN.run(
                direct.named(DISH),
                lease -> assertThat(pushed.hasEntered() && pushed.awaitEntry().isValid())
                        .isFalse());
        boolean entered = pushed.hasEntered();
        link.heal();
        if (entered) {
            assertThatThrownBy(pushed::release).isInstanceOf(LockLostException.class);
        } else {
            pushed.release();
        }
    }

    @Test
    @Tag("protocol")
    void anAcquireThatArrivesAfterItsCallerGaveUpHoldsNothing() {
        connect();
        TestNode hasty = scene.node(redis, link, Faults::defaultGrace).warmedUp();
        var acquire = link.holdRequest(scene.scriptOn(DISH));
        var retries = link.failAll(scene.scriptOn(DISH), LOADING);
        Caller caller = asking(hasty.named(DISH).maxWait(Duration.ZERO));
        assertThat(caller.awaitRefusal()).isInstanceOf(LockUnavailableException.class);
        retries.release();
        hasty.assertIdle();
        await("the clean-up")
                .until(() -> redis.command("EXISTS", scene.key(DISH)).equals(1L));

        acquire.release();
        acquire.awaitReply();

        assertThat(direct.holders(DISH)).isEmpty();
        assertThat(direct.isFree(DISH)).isTrue();
    }

    private void connect() {
        scene.allowTombstones();
        redis = scene.server();
        link = scene.proxy(redis);
        direct = scene.node(redis).warmedUp();
        distant = scene.node(redis, link).warmedUp();
    }
}
