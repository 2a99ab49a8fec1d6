package dev.cdilock.lab.faults;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.assertWithin;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Client;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Wiring;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.JedisClientConfig;

/** An acquire returns within {@code maxWait} plus the grace, though the client's own timeouts are far longer. */
@Tag("wide")
final class DeadlineTest extends Faults {
    private static final Duration MAX_WAIT = ofMillis(500);
    private static final Duration PROMISE =
            MAX_WAIT.plus(LockSettings.defaults().grace());

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFrozenRedisIsUnavailableInTimeAndNothingIsHeldAfterTheThaw(boolean connected) {
        scene.allowTombstones();
        RedisServer redis = scene.server();
        TestNode witness = scene.node(redis).warmedUp();
        if (!connected) {
            redis.freeze();
        }
        TestNode node = scene.node(redis, Faults::defaultGrace);
        if (connected) {
            node.warmedUp();
            redis.freeze();
        }

        assertEveryModeIsUnavailableInTime(node);

        redis.thaw();
        node.warmedUp().assertIdle();
        await("the clean-up").untilAsserted(() -> assertThat(witness.allLocks()).isEmpty());
        throughout(ofMillis(500), () -> assertThat(witness.allLocks()).isEmpty());
    }

    @Test
    void anAddressLookupThatHangsCostsNoDeadline() {
        scene.allowTombstones();
        RedisServer redis = scene.server();
        CompletableFuture<Void> resolved = new CompletableFuture<>();
        JedisClientConfig config = Wiring.patient()
                .hostAndPortMapper(address -> {
                    resolved.join();
                    return address;
                })
                .build();
        TestNode node = scene.node(Site.of(redis), Client.JEDIS_POOL, config, Faults::defaultGrace);

        try {
            assertEveryModeIsUnavailableInTime(node);
        } finally {
            resolved.complete(null);
        }

        node.warmedUp();
    }

    @Test
    void aWaiterWhoseRedisFreezesIsUnavailableNotBusy() {
        scene.allowTombstones();
        RedisServer redis = scene.server();
        TestNode here = scene.node(redis);
        Caller holder = holding(here.named(DISH));
        Caller waiter =
                asking(scene.node(redis, Faults::defaultGrace).named(DISH).maxWait(ofSeconds(5)));
        here.awaitQueued(DISH, 1);

        redis.freeze();

        assertThat(waiter.awaitRefusal()).isInstanceOf(LockUnavailableException.class);
        redis.thaw();
        holder.release();
    }

    private static void assertEveryModeIsUnavailableInTime(TestNode node) {
        List<Caller> callers = Stream.of(Mode.values())
                .map(mode -> asking(mode, mode.request(node, mode.name()).maxWait(MAX_WAIT)))
                .toList();

        assertThat(callers).map(Caller::awaitRefusal).hasOnlyElementsOfType(LockUnavailableException.class);
        assertWithin(PROMISE, callers.stream().map(Caller::waited).toList());
    }
}
