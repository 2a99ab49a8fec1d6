package dev.cdilock.lab.crowds;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.PAST_LOCAL_SHARING;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.pause;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.HeldLease;
import dev.cdilock.Lease;
import dev.cdilock.LockInspector.Holder;
import dev.cdilock.LockLostException;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import dev.cdilock.testkit.Trap;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One line of the value stands for holders that Redis let in one by one. */
@Tag("protocol")
@Tag("wide")
final class MergedGrantTest extends Crowds {
    private static final int HOLDERS = 12;
    private static final int MOST_LINES = 8;

    @Test
    void aPermitThatIsGivenBackIsFreeForAnotherNodeWhenCloseReturns() {
        RedisServer redis = sharedServer();
        TestNode there = scene.node(redis);
        LockRequest permit = share(there, Mode.PERMITS, HOLDERS).maxWait(Duration.ZERO);
        Crowd successors = new Crowd();

        for (HeldLease lease : merged(redis, scene.node(redis), Mode.PERMITS).awaitEntry()) {
            assertThat(permit.tryAcquire()).isEmpty();
            lease.close();
            successors.ask(1, permit).awaitEntry();
        }

        successors.release();
    }

    @Test
    void aPermitThatIsGivenBackTwiceForALostReplyFreesOnlyOne() {
        scene.allowTombstones();
        RedisServer redis = sharedServer();
        TestNode there = scene.node(redis);
        FaultProxy link = scene.proxy(redis);
        TestNode here = scene.node(redis, link);
        Crowd crowd = merged(redis, here, Mode.PERMITS);

        Trap lostReply = link.dropReply(scene.scriptOn(DISH));
        crowd.awaitEntry().get(0).close();

        lostReply.awaitReply();
        Caller successor = holding(share(there, Mode.PERMITS, HOLDERS));
        throughout(
                ofMillis(300),
                () -> assertThat(share(there, Mode.PERMITS, HOLDERS).tryAcquire())
                        .isEmpty());
        successor.release();
        crowd.release();
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "PERMITS"})
    void allKeepTheirLeasesThroughAnEmptyRestart(Mode mode) {
        scene.allowTombstones();
        RedisServer redis = scene.server();
        UnaryOperator<LockSettings> recovering = settings -> settings.withRecoveryWindow(ofSeconds(4));
        TestNode there = scene.node(redis, recovering).warmedUp();
        Crowd crowd = merged(redis, scene.node(redis, recovering), mode);
        Caller waiter = asking(mode == Mode.SHARED ? there.named(DISH) : share(there, mode, HOLDERS));
        there.awaitQueued(DISH, 1);

        redis.restart();
        there.warmedUp().awaitQueued(DISH, 1);

        assertThat(waiter.hasEntered()).isFalse();
        assertThat(there.holders(DISH)).hasSize(HOLDERS);
        assertThat(crowd.awaitEntry()).allMatch(Lease::isValid);
        crowd.release();
        waiter.release();
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "PERMITS"})
    void allAreToldWhenTheKeyIsDeleted(Mode mode) {
        scene.allowTombstones();
        RedisServer redis = sharedServer();
        Crowd crowd = merged(redis, scene.node(redis, settings -> settings.withLease(ofSeconds(4))), mode);

        redis.command("DEL", scene.key(DISH));

        await("all to be told").until(crowd::told, told -> told == HOLDERS);
        assertThat(crowd.awaitEntry())
                .allSatisfy(lease -> assertThatThrownBy(lease::close).isInstanceOf(LockLostException.class));
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "PERMITS"})
    void aForcedReleaseTellsAllOnThatLineAndNobodyElse(Mode mode) {
        scene.allowTombstones();
        RedisServer redis = sharedServer();
        TestNode operator = scene.node(redis);
        Crowd crowd = merged(redis, scene.node(redis), mode);
        Map.Entry<Long, Long> longest = Collections.max(
                operator.holders(DISH).stream()
                        .collect(groupingBy(Holder::token, counting()))
                        .entrySet(),
                Map.Entry.comparingByValue());
        int onLine = longest.getValue().intValue();
        assertThat(onLine).isGreaterThan(1);

        assertThat(operator.inspector().forceRelease(DISH, longest.getKey())).isTrue();

        await("the line's holders to be told").until(crowd::told, told -> told >= onLine);
        assertThat(operator.holders(DISH)).hasSize(HOLDERS - onLine);
        assertThat(crowd.awaitEntry()).filteredOn(Lease::isValid).hasSize(HOLDERS - onLine);
        for (HeldLease lease : crowd.awaitEntry()) {
            if (lease.isValid()) {
                lease.close();
            } else {
                assertThatThrownBy(lease::close).isInstanceOf(LockLostException.class);
            }
        }
    }

    private Crowd merged(RedisServer redis, TestNode node, Mode mode) {
        Crowd crowd = new Crowd();
        for (int number = 0; number < HOLDERS; number++) {
            crowd.ask(1, share(node, mode, HOLDERS)).awaitEntry();
            if (mode == Mode.SHARED) {
                pause(PAST_LOCAL_SHARING);
            }
        }
        await("the merge").untilAsserted(() -> {
            assertThat(lines(redis)).isLessThanOrEqualTo(MOST_LINES);
            assertThat(node.holders(DISH)).hasSize(HOLDERS);
        });
        return crowd;
    }
}
