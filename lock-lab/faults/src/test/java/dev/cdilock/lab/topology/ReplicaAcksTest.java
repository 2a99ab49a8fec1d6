package dev.cdilock.lab.topology;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockLostException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Scene;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Tour;
import dev.cdilock.testkit.RedisServer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code cdilock.replica-acks} promises, and what it does not. */
@Tag("protocol")
@Tag("wide")
final class ReplicaAcksTest {
    private static final String DISH = "dish";

    @RegisterExtension
    final Scene scene = new Scene();

    private RedisServer primary;
    private RedisServer replica;

    @Test
    void noWaitIsSentByDefault() {
        replicate();

        Tour.take(scene.node(primary), scene.node(primary));

        assertThat(primary.command("INFO", "commandstats").toString())
                .contains("cmdstat_evalsha:")
                .doesNotContain("cmdstat_wait:");
    }

    @Test
    void everyModeWorksAndAGrantIsOnTheReplicaWhenTheBodyStarts() {
        replicate();
        TestNode node = node(1);

        Tour.take(node, node(1));

        for (Mode mode : Mode.values()) {
            mode.run(
                    mode.request(node, mode.name()),
                    lease -> assertThat(replica.command("EXISTS", scene.key(mode.name())))
                            .isEqualTo(1L));
        }
    }

    @Test
    void aGrantOfSeveralPermitsNeedsTheReplicaToo() {
        replicate();
        TestNode node = node(1).warmedUp();
        replica.kill();

        assertThatThrownBy(node.named(DISH).permits(5).take(3).maxWait(ofMillis(500))::acquire)
                .isInstanceOf(LockUnavailableException.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void nothingIsGrantedWhileTheReplicaIsStalledOrGoneSoAFailoverFindsNoSecondHolder(boolean stalled) {
        replicate();
        TestNode node = node(1).warmedUp();
        if (stalled) {
            replica.freeze();
        } else {
            replica.kill();
        }

        List<Caller> callers = Stream.of(Mode.values())
                .map(mode -> asking(
                        mode,
                        mode.request(node, mode.name()).lease(ofSeconds(5)).maxWait(ofMillis(500))))
                .toList();

        assertThat(callers).map(Caller::awaitRefusal).hasOnlyElementsOfType(LockUnavailableException.class);
        if (stalled) {
            replica.thaw();
        } else {
            replica.restart();
        }
        replica.command("REPLICAOF", "NO", "ONE");
        TestNode afterFailover = scene.node(replica);
        for (Mode mode : Mode.values()) {
            holding(afterFailover.named(mode.name())).release();
        }
        assertThat(callers).noneMatch(Caller::hasEntered);
    }

    @Test
    void theCountComesFromTheSettingNotFromWhoIsConnected() {
        replicate();

        assertThatThrownBy(node(2).named(DISH).maxWait(ofSeconds(3))::acquire)
                .isInstanceOf(LockUnavailableException.class)
                .hasMessageContaining("replica");
    }

    @Test
    void aRenewalThatNoReplicaHasDoesNotCount() {
        replicate();
        Caller holder = holding(node(1).named(DISH).lease(ofSeconds(3)));

        replica.command("REPLICAOF", "NO", "ONE");

        Mode.PLAIN.run(
                scene.node(replica).named(DISH),
                lease -> assertThat(holder.awaitEntry().isValid()).isFalse());
        assertThatThrownBy(holder::release).isInstanceOf(LockLostException.class);
    }

    @Test
    void aPushedGrantThatNoReplicaHasDoesNotStartTheBody() {
        replicate();
        TestNode here = node(1);
        Caller holder = holding(here.named(DISH));
        Caller waiter = asking(node(1).named(DISH));
        here.awaitQueued(DISH, 1);

        replica.freeze();
        holder.release();

        throughout(ofSeconds(2), () -> assertThat(waiter.hasEntered()).isFalse());
        replica.thaw();
        waiter.release();
    }

    @Test
    void promotingAReplicaThatDidNotAcknowledgeAdmitsASecondHolderWithAGreaterToken() {
        replicate();
        RedisServer laggard = scene.own(RedisServer.startReplicaOf(primary));
        laggard.command("REPLICAOF", "NO", "ONE");
        Caller first = holding(node(1).named(DISH));

        Caller second = holding(scene.node(laggard).named(DISH));

        assertThat(first.awaitEntry().isValid()).isTrue();
        assertThat(second.awaitEntry().fencingToken())
                .isGreaterThan(first.awaitEntry().fencingToken());
        first.release();
        second.release();
    }

    private void replicate() {
        scene.allowTombstones();
        primary = scene.server();
        replica = scene.own(RedisServer.startReplicaOf(primary));
    }

    private TestNode node(int acks) {
        return scene.node(primary, settings -> settings.withReplicaAcks(acks).withGrace(ofSeconds(2)));
    }
}
