package dev.cdilock.lab.faults;

import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.SHORT_LEASE;
import static dev.cdilock.lab.rig.Waits.result;
import static dev.cdilock.lab.rig.Waits.since;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.HeldLease;
import dev.cdilock.LockLostException;
import dev.cdilock.LockRequest;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import dev.cdilock.testkit.Trap;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A release that does not wait for Redis. */
@Tag("protocol")
final class BackgroundReleaseTest extends Faults {
    private static final String LOADING = "LOADING Redis is loading the dataset in memory";
    private static final Duration GRACE = ofSeconds(10);

    private RedisServer redis;
    private FaultProxy link;
    private TestNode here;

    private void start() {
        redis = scene.server();
        link = scene.proxy(redis);
        here = scene.node(
                        redis,
                        link,
                        settings -> settings.withBackgroundRelease(true).withGrace(GRACE))
                .warmedUp();
    }

    @Test
    void closeReturnsBeforeRedisHasHeardAndOthersEnterOnceItHas() {
        start();
        TestNode there = scene.node(redis);
        HeldLease lease = here.named(DISH).acquire();
        Trap release = link.holdRequest(scene.scriptOn(DISH));
        long start = System.nanoTime();

        lease.close();

        assertThat(since(start)).isLessThan(GRACE.dividedBy(2));
        assertThat(lease.isValid()).isFalse();
        release.awaitRequest();
        assertThat(there.isFree(DISH)).isFalse();
        release.release();
        holding(there.named(DISH)).release();
    }

    @Test
    void theNodesNextAcquireIsNeverRefusedByItsOwnRelease() {
        start();
        LockRequest dish = here.named(DISH);
        List<LockRequest> requests = List.of(
                dish,
                dish.fair(),
                dish.shared(),
                dish.permits(2).take(2),
                dish.maxHold(ofMinutes(1)),
                here.named(DISH, "side"));

        for (int round = 0; round < 5; round++) {
            for (LockRequest first : requests) {
                for (LockRequest second : requests) {
                    first.tryAcquire().orElseThrow().close();
                    second.tryAcquire().orElseThrow().close();
                }
            }
        }
    }

    @Test
    void theNodesNextAcquireIsNotRefusedByPermitsThatItGaveBackFromAMergedLine() {
        start();
        LockRequest permit = here.named(DISH).permits(12).maxWait(Duration.ZERO);
        Supplier<HeldLease> acquire = () -> result(permit.acquireAsync().toCompletableFuture());
        List<HeldLease> leases =
                new ArrayList<>(Stream.generate(acquire).limit(12).toList());

        for (int round = 0; round < 100; round++) {
            leases.remove(0).close();
            leases.add(acquire.get());
        }

        leases.forEach(HeldLease::close);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theNodesNextAcquireIsNotRefusedWhenTheReleasesFirstTryFails(boolean reachesRedis) {
        scene.allowTombstones();
        start();
        HeldLease lease = here.named(DISH).acquire();
        Trap failure =
                reachesRedis ? link.dropReply(scene.scriptOn(DISH)) : link.failNext(scene.scriptOn(DISH), LOADING);

        lease.close();

        try (HeldLease next = here.named(DISH).tryAcquire().orElseThrow()) {
            assertThat(failure.isSprung()).isTrue();
            assertThat(next.fencingToken()).isGreaterThan(lease.fencingToken());
        }
    }

    @Test
    void closeDoesNotReportALossThatOnlyTheReleaseWouldFind() {
        start();
        HeldLease lease = here.named(DISH).acquire();
        redis.command("DEL", scene.key(DISH));

        assertThatNoException().isThrownBy(lease::close);
    }

    @Test
    void closeReportsALossThatTheNodeKnowsOf() {
        scene.allowTombstones();
        start();
        Caller holder = holding(here.named(DISH).lease(SHORT_LEASE));
        redis.command("DEL", scene.key(DISH));
        holder.awaitLoss();

        assertThatThrownBy(holder::release).isInstanceOf(LockLostException.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void shutdownSendsThePendingReleases(boolean firstTryFails) {
        scene.allowTombstones();
        start();
        TestNode there = scene.node(redis).warmedUp();
        List<HeldLease> leases = IntStream.range(0, 50)
                .mapToObj(number -> here.named(DISH + number).acquire())
                .toList();
        link.delay(ofMillis(100));
        if (firstTryFails) {
            link.failNext(scene.scriptOn(DISH + 49), LOADING);
        }

        leases.forEach(HeldLease::close);
        here.close();

        assertThat(there.allLocks()).isEmpty();
    }
}
