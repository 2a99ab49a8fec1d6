package dev.cdilock.lab.faults;

import static dev.cdilock.lab.rig.Caller.holding;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cdilock.LockLostException;
import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code cdilock.strict-recovery}, beside the default settings where no node knows of the holder. */
@Tag("wide")
final class StrictRecoveryTest extends Faults {
    private static LockSettings settings(LockSettings settings, boolean strict) {
        return strict
                ? defaultGrace(settings).withLease(ofSeconds(3)).withStrictRecovery(true)
                : defaultGrace(settings);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aNewNodeWaitsOutAHolderThatIsCutOffAtARestart(boolean strict) {
        RedisServer redis = scene.server();
        FaultProxy link = scene.proxy(redis);
        Caller cutOff = holding(
                scene.node(redis, link, given -> settings(given, strict)).named(DISH));

        link.refuse();
        redis.restart();

        assertOverlap(!strict, cutOff, scene.node(redis, given -> settings(given, strict)), link);
    }

    @Test
    void aNewNodeWaitsOutAHolderThatIsCutOffAtAFlush() {
        RedisServer redis = scene.server();
        FaultProxy link = scene.proxy(redis);
        Caller cutOff =
                holding(scene.node(redis, link, given -> settings(given, true)).named(DISH));

        link.refuse();
        redis.command("FLUSHALL");

        assertOverlap(false, cutOff, scene.node(redis, given -> settings(given, true)), link);
    }

    private void assertOverlap(boolean expected, Caller cutOff, TestNode other, FaultProxy link) {
        scene.allowTombstones();
        Mode.PLAIN.run(
                other.named(DISH),
                lease -> assertThat(cutOff.awaitEntry().isValid())
                        .as("two valid holders")
                        .isEqualTo(expected));
        link.heal();
        Throwable atRelease = catchThrowable(cutOff::release);
        // A lease that is still valid by its own clock hears of the loss only if its first release gets through.
        if (!expected || atRelease != null) {
            assertThat(atRelease).isInstanceOf(LockLostException.class);
        }
    }

    @Test
    void aLeaseLongerThanTheWindowIsRefused() {
        RedisServer redis = scene.server();
        TestNode node = scene.node(redis, given -> settings(given, true));

        assertThatThrownBy(node.named(DISH).lease(ofSeconds(4))::acquire)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("cdilock.recovery-window");
        assertThatThrownBy(
                        () -> scene.node(redis, given -> settings(given, true).withRecoveryWindow(ofSeconds(2))))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("cdilock.recovery-window");
    }

    @Test
    void aServerThatHidesItsIdentityIsRefused() {
        RedisServer redis = scene.server();
        FaultProxy link = scene.proxy(redis);
        link.failAll(FaultProxy.command("INFO"), "NOPERM this user has no permissions to run the 'info' command");

        assertThatThrownBy(
                        scene.node(redis, link, given -> settings(given, true)).named(DISH)::acquire)
                .isInstanceOf(LockUnavailableException.class)
                .hasMessageContaining("strict-recovery");
    }
}
