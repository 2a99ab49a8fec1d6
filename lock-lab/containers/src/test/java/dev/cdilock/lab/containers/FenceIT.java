package dev.cdilock.lab.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.LockLostException;
import dev.cdilock.lab.containers.apps.fence.FenceShape;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Patience;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.containers.harness.Scene;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The fence in the server's own transactions and data source. The counter's row has no version. */
@ExtendWith(OnServers.class)
class FenceIT {
    private final Fleet fleet;
    private final Scene scene;
    private final String lock;

    FenceIT(Fleet fleet, Scene scene) throws SQLException {
        this.fleet = fleet;
        this.scene = scene;
        this.lock = "till:" + scene.id();
        fleet.database().createCounter(scene.id());
    }

    @ParameterizedTest
    @EnumSource
    void aHolderThatLosesItsKeyUnawaresCostsNoUpdate(FenceShape shape) throws Exception {
        List<String> outcomes = overtake("fenced/" + shape);

        assertThat(outcomes).containsExactly("returned 1", "returned 2");
        assertThat(total()).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource
    void withoutTheFenceTheSameHolderCostsAnUpdate(FenceShape shape) throws Exception {
        overtake("unfenced/" + shape);

        assertThat(scene.notes("committed")).hasSize(2);
        assertThat(total()).isOne();
    }

    @ParameterizedTest
    @EnumSource
    void aHolderBehindTheFenceIsRefusedBeforeItReads(FenceShape shape) throws Exception {
        fleet.database().raiseFence(lock, tokenOfTheNextHour());

        assertThat(fleet.first().call(path("stale", "fenced/" + shape)))
                .startsWith("threw " + LockLostException.class.getName())
                .contains("later token");

        assertThat(scene.notes("stale-has-read")).isEmpty();
        fleet.outsider().awaitReleased(lock);
    }

    @Test
    void aLockWithNoFenceIsAlsoReleasedAfterItsBodyHasDoomedTheTransaction() throws Exception {
        assertThat(fleet.first().call(path("only", "doomed"))).isEqualTo("returned 0");

        fleet.outsider().awaitReleased(lock);
    }

    @Test
    void aNewTransactionDoesNotWaitForTheOneAroundIt() throws Exception {
        assertThat(fleet.first().call(path("only", "requires-new"))).isEqualTo("returned 1");

        assertThat(total()).isOne();
    }

    @Test
    void aCallerThatReadBeforeTheLockStillLosesAnUpdate() throws Exception {
        CompletableFuture<Reply> early = pausedAt("early", "before-the-lock", "reading-first");

        assertThat(fleet.second().call(path("next", "fenced/TRANSACTIONAL"))).isEqualTo("returned 1");
        scene.resume("early-before-the-lock");

        assertThat(early.join().body()).isEqualTo("returned 1");
        assertThat(total()).isOne();
    }

    /** Takes a holder's key, lets the other node get as far as it can, and returns how the two calls ended. */
    private List<String> overtake(String route) throws IOException {
        CompletableFuture<Reply> stale = pausedAt("stale", "has-read", route);
        List<?> keys = (List<?>) fleet.redis().command("KEYS", "cdilock:*:lock:" + lock);
        fleet.redis().command("DEL", (String) keys.get(0));

        CompletableFuture<Reply> next = fleet.second().start(path("next", route));
        Patience.await("the successor ends or waits for the row")
                .until(() -> next.isDone() || fleet.database().isARowAwaited());
        scene.resume("stale-has-read");
        return List.of(stale.join().body(), next.join().body());
    }

    private CompletableFuture<Reply> pausedAt(String caller, String point, String route) throws IOException {
        scene.pauseAt(caller + "-" + point);
        CompletableFuture<Reply> call = fleet.first().start(path(caller, route));
        scene.await(caller + "-" + point, call);
        return call;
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
