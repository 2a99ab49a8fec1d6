package dev.cdilock.lab.containers;

import static dev.cdilock.lab.containers.Overtaking.IN_THE_BODY;
import static dev.cdilock.lab.containers.Overtaking.IN_THE_COMMIT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockLostException;
import dev.cdilock.lab.containers.apps.fence.FenceShape;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Pair;
import dev.cdilock.lab.containers.harness.Patience;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.containers.harness.Scene;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The fence in the server's own transactions and data source, with nothing set. The counter's row has no version. */
@ExtendWith(OnServers.class)
@Tag("wide")
class FenceIT {
    private static final String LOST = LockLostException.class.getName();

    private final Fleet fleet;
    private final Scene scene;
    private final String lock;
    private final Pair nodes;
    private final Overtaking overtaking;

    FenceIT(Fleet fleet, Scene scene) throws SQLException, IOException {
        this.fleet = fleet;
        this.scene = scene;
        lock = "till:" + scene.id();
        nodes = new Pair(fleet.first(), fleet.second());
        overtaking = new Overtaking(fleet, nodes, fleet.database(), "fence");
        fleet.database().createCounter(scene.id());
    }

    @ParameterizedTest
    @EnumSource
    void aHolderThatLosesItsKeyUnawaresCostsNoUpdate(FenceShape shape) throws Exception {
        overtaking.assertLosesNothing(IN_THE_BODY, "guarded/" + shape);
    }

    @ParameterizedTest
    @EnumSource
    void withoutTheGuardTheSameHolderCostsAnUpdate(FenceShape shape) throws Exception {
        overtaking.assertLosesAnUpdate(IN_THE_BODY, "unguarded/" + shape);
    }

    @ParameterizedTest
    @EnumSource(names = {"TRANSACTIONAL", "EJB", "BLOCK", "SECOND_BY_HAND"})
    void aHolderThatStallsInItsCommitCostsNoUpdate(FenceShape shape) throws Exception {
        overtaking.assertLosesNothing(IN_THE_COMMIT, "guarded/" + shape);
        overtaking.assertLosesAnUpdate(IN_THE_COMMIT, "unguarded/" + shape);
    }

    @Test
    void aMethodThatInsistsOnTheFenceAndOneThatSaysNothingAreBothGuarded() throws Exception {
        overtaking.assertLosesNothing(IN_THE_BODY, "guarded/TRANSACTIONAL", "insisting");
        overtaking.assertLosesNothing(IN_THE_BODY, "insisting", "guarded/TRANSACTIONAL");
    }

    @ParameterizedTest
    @EnumSource
    void aHolderBehindTheFenceIsRefusedBeforeItReads(FenceShape shape) throws Exception {
        fleet.database().raiseFence(lock, tokenOfTheNextHour());

        assertThat(nodes.first().call(path("stale", "guarded/" + shape)))
                .startsWith("threw ")
                .contains(LOST, "later token")
                .doesNotContain("left a transaction");

        assertThat(scene.notes("stale-has-read")).isEmpty();
        fleet.outsider().awaitReleased(lock);
    }

    @ParameterizedTest
    @EnumSource(names = {"ACQUIRE", "AS_LOCK"})
    void aLeaseThatIsClosedBeforeTheCommitLosesNoUpdate(FenceShape shape) throws Exception {
        assertThat(nodes.rush(path("any", "guarded/" + shape))).allMatch(reply -> reply.startsWith("returned "));

        assertThat(total()).isEqualTo(Pair.RUSH);
    }

    @Test
    void outsideTheTransactionTheSameLeaseLosesAnUpdate() throws Exception {
        CompletableFuture<Reply> first = pausedAt("first", "closed", "outside");

        assertThat(nodes.second().call(path("next", "outside"))).isEqualTo("returned 1");
        scene.resume("first-closed");

        assertThat(first.join().body()).isEqualTo("returned 1");
        assertThat(total()).isOne();
    }

    @ParameterizedTest
    @EnumSource(names = {"INNER_TRANSACTIONAL", "INNER_EJB", "BY_HAND", "QUARKUS_RUNNER"})
    void aLossRollsBackATransactionThatBeganInTheBodyEvenWithNoFence(FenceShape shape) throws Exception {
        CompletableFuture<Reply> call = pausedAt("only", IN_THE_BODY, "unguarded/" + shape);

        loseAndResume("only-" + IN_THE_BODY);

        assertThat(call.join().body()).startsWith("threw ").contains(LOST);
        assertThat(total()).isZero();
    }

    @Test
    void aLossAfterTheBodysTransactionHasCommittedDoesNotFailTheCall() throws Exception {
        CompletableFuture<Reply> call = pausedAt("only", "ends", "guarded/INNER_TRANSACTIONAL");

        loseAndResume("only-ends");

        assertThat(call.join().body()).isEqualTo("returned 1");
        assertThat(total()).isOne();
    }

    @Test
    void aJobThatHangsPastItsMaxHoldDoesNotHoldUpTheNext() throws Exception {
        CompletableFuture<Reply> hung = pausedAt("hung", IN_THE_BODY, "limited");

        assertThat(nodes.second().call(path("next", "guarded/TRANSACTIONAL"))).isEqualTo("returned 1");
        scene.resume("hung-" + IN_THE_BODY);

        assertThat(hung.join().body()).startsWith("threw " + LOST);
        assertThat(total()).isOne();
    }

    @Test
    void aWorkerHearsOfTheLossOfALeaseWhoseTransactionHasCommitted() throws Exception {
        scene.pauseAt("worker-works");
        assertThat(nodes.first().call(path("only", "handing-over"))).isEqualTo("returned 1");
        assertThat(total()).isOne();

        loseAndResume("worker-works");

        assertThat(scene.await("worker-closed")).contains("threw " + LOST);
    }

    @Test
    void anotherRequestOnTheThreadOfASuspendedTransactionDoesNotReenterItsLock() throws Exception {
        String suspender = "suspender/" + scene.id();
        String first = nodes.first().call(suspender + "/lock-and-suspend");
        assertThat(first).endsWith(" returned 2");
        String thread = first.replace("returned 2", "");

        Patience.await("a request on " + thread)
                .pollInterval(Duration.ofMillis(1))
                .until(() -> {
                    String reply = nodes.first().call(suspender + "/lock");
                    assertThat(reply).contains(LockBusyException.class.getName());
                    return reply.startsWith(thread);
                });

        assertThat(nodes.first().call(suspender + "/commit")).isEqualTo("committed");
        fleet.outsider().awaitReleased(lock);
    }

    @Test
    void aLockIsReleasedAfterItsBodyHasDoomedTheTransaction() throws Exception {
        assertThat(nodes.first().call(path("only", "doomed"))).isEqualTo("returned 0");

        fleet.outsider().awaitReleased(lock);
    }

    @Test
    void aNewTransactionDoesNotRefuseTheOneAroundIt() throws Exception {
        assertThat(nodes.first().call(path("only", "requires-new"))).isEqualTo("returned 1");

        assertThat(total()).isOne();
    }

    private CompletableFuture<Reply> pausedAt(String caller, String point, String route) throws IOException {
        scene.pauseAt(caller + "-" + point);
        CompletableFuture<Reply> call = nodes.first().start(path(caller, route));
        scene.await(caller + "-" + point, call);
        return call;
    }

    private void loseAndResume(String point) throws IOException {
        fleet.outsider().takeAway(lock);
        scene.await("lost");
        scene.resume(point);
    }

    private long tokenOfTheNextHour() {
        try (HeldLease now = fleet.outsider().hold(lock)) {
            return now.fencingToken() + (TimeUnit.HOURS.toMicros(1) << 10);
        }
    }

    private String path(String caller, String route) {
        return "fence/" + scene.id() + "/" + caller + "/" + route;
    }

    private int total() throws SQLException {
        return fleet.database().total(scene.id());
    }
}
