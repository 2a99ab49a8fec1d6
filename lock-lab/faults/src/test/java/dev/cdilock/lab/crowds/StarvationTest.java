package dev.cdilock.lab.crowds;

import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.assertWithin;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.pause;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.LockRequest;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Room;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No mode keeps another out, however many of its callers keep coming. */
final class StarvationTest extends Crowds {
    private static final Duration BODY = ofMillis(10);

    private final RedisServer redis = sharedServer();
    private final Room room = new Room();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWriterEntersAStreamOfReadersWithin100MillisecondsOfTheirBodiesEnd(boolean sameNode) {
        TestNode reading = scene.node(redis);
        TestNode writing = (sameNode ? reading : scene.node(redis)).warmedUp();
        List<Duration> waits = new ArrayList<>();

        try (Regulars readers = new Regulars(
                8, number -> reading.named(DISH).shared(), number -> room.visit(BODY.minusMillis(number)))) {
            for (int round = 0; round < 9; round++) {
                readers.awaitVisits(readers.visits() + 16);
                Caller writer = holding(writing.named(DISH));
                int visits = room.visits();
                pause(BODY.multipliedBy(2));
                assertThat(room.visits()).as("reads beside the writer").isEqualTo(visits);
                writer.release();
                waits.add(writer.waited());
            }
        }

        assertWithin(BODY.plusMillis(100), waits);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void readersEnterAStreamOfWriters(boolean sameNode) {
        TestNode writing = scene.node(redis);
        TestNode reading = sameNode ? writing : scene.node(redis);

        try (Regulars writers =
                new Regulars(8, number -> writing.named(DISH), number -> room.visit(100, ofMillis(2)))) {
            writers.awaitVisitsOfEach(1);
            try (Regulars readers =
                    new Regulars(8, number -> reading.named(DISH).shared(), number -> room.visit(ofMillis(2)))) {
                readers.awaitVisitsOfEach(5);
            }
        }

        assertThat(room.mostAtOnce()).as("seats, of which a writer fills 100").isEqualTo(100);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRequestForAllPermitsEntersAStreamOfRequestsForOne(boolean sameNode) {
        TestNode modest = scene.node(redis);
        TestNode greedy = sameNode ? modest : scene.node(redis);

        try (Regulars singles =
                new Regulars(12, number -> modest.named(DISH).permits(4), number -> room.visit(ofMillis(2 + number)))) {
            for (int round = 0; round < 5; round++) {
                singles.awaitVisits(singles.visits() + 12);
                Mode.PLAIN.run(greedy.named(DISH).permits(4).take(4), lease -> room.visit(4, BODY));
            }
        }

        assertThat(room.mostAtOnce()).isEqualTo(4);
    }

    @Test
    void plainThreadsGetAtLeastHalfAsManyGrantsAsTheFairThreadsOfAnotherNode() {
        LockRequest plainRequest = scene.node(redis).warmedUp().named(DISH);
        LockRequest fairRequest = scene.node(redis).warmedUp().named(DISH).fair();

        try (Regulars plain = new Regulars(40, number -> plainRequest, number -> room.visit(BODY));
                Regulars fair = new Regulars(40, number -> fairRequest, number -> room.visit(BODY))) {
            await("three rounds of the queue").until(() -> room.visits() >= 3 * 80);

            assertThat(plain.visits()).as("plain grants").isGreaterThanOrEqualTo(fair.visits() / 2);
            assertThat(fair.visits()).as("fair grants").isGreaterThanOrEqualTo(plain.visits() / 4);
        }

        assertThat(room.mostAtOnce()).isOne();
    }
}
