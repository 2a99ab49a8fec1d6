package dev.cdilock.lab.containers;

import static dev.cdilock.lab.containers.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.LockInspector;
import dev.cdilock.LockLostException;
import dev.cdilock.lab.containers.apps.ledger.Shape;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Outsider;
import dev.cdilock.lab.containers.harness.Pair;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.containers.harness.Scene;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The lock and the server's transactions. Nothing but the lock guards the row. */
@ExtendWith(OnServers.class)
class TransactionsIT {
    private static final String LOST = LockLostException.class.getName();

    private final Fleet fleet;
    private final Scene scene;
    private final Outsider outsider;
    private final String lock;
    private final String ledger;

    TransactionsIT(Fleet fleet, Scene scene) throws SQLException {
        this.fleet = fleet;
        this.scene = scene;
        this.outsider = fleet.outsider();
        this.lock = "row:" + scene.id();
        this.ledger = "ledger/" + scene.id();
        fleet.database().createCounter(scene.id());
    }

    @ParameterizedTest
    @EnumSource
    void twoNodesLoseNoUpdate(Shape shape) throws Exception {
        List<String> outcomes = rush(ledger + "/locked/" + shape);

        assertThat(outcomes)
                .containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(1, Pair.RUSH)
                        .mapToObj(total -> "returned " + total)
                        .toList());
        assertThat(total()).isEqualTo(Pair.RUSH);
    }

    @ParameterizedTest
    @EnumSource
    void withoutTheAnnotationTheSameCallsLoseUpdates(Shape shape) throws Exception {
        List<String> outcomes = rush(ledger + "/unlocked/" + shape);

        assertThat(outcomes).allMatch(outcome -> outcome.startsWith("returned "));
        assertThat(total()).isLessThan(Pair.RUSH);
    }

    @ParameterizedTest
    @EnumSource
    void theLockIsHeldThroughTheCommit(Shape shape) throws Exception {
        CompletableFuture<Reply> call = pausedAt("flush", "/locked/" + shape);

        assertThat(outsider.isKeptOutOf(lock)).isTrue();
        scene.resume("flush");

        assertThat(call.join().body()).isEqualTo("returned 1");
        outsider.awaitReleased(lock);
    }

    @Test
    void aThreadReentersALockThatWaitsForItsCommit() throws Exception {
        assertThat(fleet.first().call(ledger + "/twice")).isEqualTo("returned 2");

        assertThat(total()).isEqualTo(2);
        outsider.awaitReleased(lock);
    }

    @ParameterizedTest
    @EnumSource
    void aLeaseLostInTheBodyRollsBackAndIsReported(Shape shape) throws Exception {
        CompletableFuture<Reply> call = pausedAt("body", "/locked/" + shape);

        loseAndResume("body");

        assertThat(call.join().body()).startsWith("threw " + LOST).contains(lock);
        assertThat(total()).isZero();
    }

    @Test
    void aDeletedKeyRollsBackAndLeavesTheNextHolderAlone() throws Exception {
        CompletableFuture<Reply> call = pausedAt("body", "/locked/" + Shape.TRANSACTIONAL);
        List<?> keys = (List<?>) fleet.redis().command("KEYS", "cdilock:*:lock:" + lock);
        fleet.redis().command("DEL", (String) keys.get(0));

        try (HeldLease next = outsider.hold(lock)) {
            scene.await("lost");
            scene.resume("body");

            assertThat(call.join().body()).startsWith("threw " + LOST);
            assertThat(total()).isZero();
            assertThat(outsider.holders(lock))
                    .extracting(LockInspector.Holder::token)
                    .containsExactly(next.fencingToken());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CALLER", "CALLING_EJB"})
    void aLeaseLostBetweenTheReturnAndTheCommitRollsBack(Shape shape) throws Exception {
        CompletableFuture<Reply> call = pausedAt("returned", "/locked/" + shape);

        loseAndResume("returned");

        assertThat(call.join().body()).startsWith("threw ").containsIgnoringCase("roll");
        assertThat(total()).isZero();
    }

    @Test
    void aLeaseLostAfterTheCommitDoesNotFailTheCall() throws Exception {
        CompletableFuture<Reply> call = pausedAt("committed", "/locked/" + Shape.TRANSACTIONAL);

        loseAndResume("committed");

        assertThat(call.join().body()).isEqualTo("returned 1");
        assertThat(total()).isOne();
    }

    @ParameterizedTest
    @EnumSource(names = {"TRANSACTIONAL", "EJB", "CALLER"})
    @Tag("wide")
    void aTransactionThatTimesOutDoesNotReleaseUnderTheBody(Shape shape) throws Exception {
        CompletableFuture<Reply> call = pausedAt("body", "/timing-out/" + shape);

        await("still held").during(Duration.ofMillis(500)).until(() -> outsider.isKeptOutOf(lock));
        scene.resume("body");

        // Whether a timeout is reported at all is the server's choice, but it is not a lost lease.
        assertThat(call.join().body()).doesNotContain(LOST);
        assertThat(total()).isZero();
        outsider.awaitReleased(lock);
    }

    private CompletableFuture<Reply> pausedAt(String point, String path) throws IOException {
        scene.pauseAt(point);
        CompletableFuture<Reply> call = fleet.first().start(ledger + path);
        scene.await(point, call);
        return call;
    }

    private void loseAndResume(String point) throws IOException {
        outsider.takeAway(lock);
        scene.await("lost");
        scene.resume(point);
    }

    private List<String> rush(String path) throws IOException {
        return new Pair(fleet.first(), fleet.second()).rush(path);
    }

    private int total() throws SQLException {
        return fleet.database().total(scene.id());
    }
}
