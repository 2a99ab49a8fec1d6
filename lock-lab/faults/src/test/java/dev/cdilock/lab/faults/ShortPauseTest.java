package dev.cdilock.lab.faults;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A lock that has just changed nodes survives what any other does. */
@Tag("wide")
final class ShortPauseTest extends Faults {
    /** The waiter's renewals get no answer from the start, which is all that a pause would do to them. */
    @ParameterizedTest
    @CsvSource({"PLAIN, 10", "PLAIN, 60", "FAIR, 10", "SHARED, 10", "PERMITS, 10"})
    void aLeaseThatWasHandedOffOutlastsTheWindowOfAnOffer(Mode mode, int leaseSeconds) {
        RedisServer redis = scene.server();
        FaultProxy link = scene.proxy(redis);
        TestNode there = scene.node(redis, link).warmedUp();
        await("the subscription")
                .until(() -> redis.command("PUBSUB", "CHANNELS").toString().contains(":node:"));
        link.failAll(
                command -> scene.scriptOn(DISH).test(command) && command.get(2).equals("1"), "BUSY for a while");
        Caller holder = holding(scene.node(redis).warmedUp().named(DISH));

        Caller next = asking(mode, mode.request(there, DISH).lease(ofSeconds(leaseSeconds)));
        await("the place")
                .pollInterval(ofMillis(1))
                .until(() -> redis.command("GET", scene.key(DISH)).toString().contains("\nw "));
        holder.release();

        throughout(ofMillis(1_500), next.awaitEntry()::ensureValid);
        next.release();
    }
}
