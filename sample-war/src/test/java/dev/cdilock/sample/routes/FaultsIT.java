package dev.cdilock.sample.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cdilock.sample.fixture.Answer;
import dev.cdilock.sample.fixture.Node;
import dev.cdilock.sample.fixture.Sample;
import dev.cdilock.sample.fixture.Sample.State;
import dev.cdilock.sample.fixture.SharedSample;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.Trap;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedSample.class)
@Tag("wide")
class FaultsIT {
    private final Sample sample;

    FaultsIT(Sample sample) {
        this.sample = sample;
    }

    @Test
    void aLoaderThatStalledPastItsLeaseCannotOverwriteANewerStock() {
        long dish = sample.newUncachedDish(10);
        Trap store = sample.proxy().holdRequest(Sample.storeOf(dish));
        CompletableFuture<Answer> stalled = sample.node(0).startGet("/api/dishes/" + dish + "/stock");
        store.awaitRequest();
        sample.expireLease(dish);

        sample.node(1).order(dish, 3).expect(201);
        deliver(store, stalled);

        assertThat(sample.state(dish)).isEqualTo(new State(7, 3, 7));
    }

    @Test
    void aStalledLoaderCannotFillACacheThatWasDroppedSince() {
        long dish = sample.newUncachedDish(10);
        Trap store = sample.proxy().holdRequest(Sample.storeOf(dish));
        CompletableFuture<Answer> stalled = sample.node(0).startGet("/api/dishes/" + dish + "/stock");
        store.awaitRequest();
        sample.expireLease(dish);

        sample.node(1).order(dish, 3).expect(201);
        sample.node(1).send("DELETE", "/api/dishes/" + dish + "/cache", "").expect(204);
        deliver(store, stalled);

        assertThat(sample.state(dish)).isEqualTo(new State(7, 3, null));
    }

    @Test
    void aStalledLoaderCannotHideADishThatWasCreatedSince() {
        long dish = sample.unusedId();
        String path = "/api/dishes/" + dish;
        Trap store = sample.proxy().holdRequest(Sample.storeAbsenceOf(dish));
        CompletableFuture<Answer> stalled = sample.node(0).startGet(path + "/stock");
        store.awaitRequest();
        sample.expireLease(dish);

        sample.node(1).send("PUT", path, "{\"name\":\"New\",\"stock\":3}").expect(201);
        sample.node(1).send("DELETE", path + "/cache", "").expect(204);
        deliver(store, stalled);

        assertThat(sample.node(1).get(path + "/stock").expect(200).json().getInt("stock"))
                .isEqualTo(3);
    }

    @Test
    void aHolderBehindTheFenceNeitherWritesNorLoads() throws SQLException {
        long dish = sample.newUncachedDish(10);

        sample.overtakeTheNextHolder(dish);
        sample.node(0).order(dish, 1).problem(503);
        sample.overtakeTheNextHolder(dish);
        sample.node(0)
                .send("PUT", "/api/dishes/" + dish, "{\"name\":\"x\",\"stock\":1}")
                .problem(503);
        sample.overtakeTheNextHolder(dish);
        sample.node(0).get("/api/dishes/" + dish + "/stock").problem(503);

        assertThat(sample.state(dish)).isEqualTo(new State(10, 0, null));
    }

    @Test
    void aDishThatDoesNotExistLeavesNoRowInTheFence() throws SQLException {
        long madeUp = sample.unusedId();

        sample.node(0).order(madeUp, 1).problem(404);
        sample.node(0).get("/api/dishes/" + madeUp + "/stock").problem(404);

        assertThat(sample.hasFenceRow(madeUp)).isFalse();
        assertThat(sample.hasFenceRow(sample.newDish(1))).isTrue();
    }

    /** The loss itself is too rare for a test: a few updates in 40,000. */
    @Test
    void theNodesTurnOffTheCacheWithWhichH2LosesUpdates() throws SQLException {
        sample.newDish(1);

        assertThat(sample.reusesResults()).isFalse();
    }

    @Test
    void aLeaseLostBeforeTheCommitRollsTheOrderBack() throws SQLException {
        long dish = sample.newDish(10);
        Node node = sample.node(0);
        CompletableFuture<Answer> order;
        try (Connection blocker = sample.lockRow(dish)) {
            order = node.startOrder(dish, 1);
            await().atMost(Duration.ofMinutes(1)).until(() -> sample.isARowAwaited(blocker));
            sample.expireLease(dish);
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> Files.readString(node.log()).contains("\"dish:" + dish + "\" was lost"));
            blocker.rollback();
        }

        order.join().problem(503);

        assertThat(sample.state(dish)).isIn(new State(10, 0, 10), new State(10, 0, null));
    }

    @Test
    void aLeaseLostAfterTheCommitDoesNotFailTheOrder() {
        long dish = sample.newDish(10);
        Trap store = sample.proxy().holdRequest(Sample.storeOf(dish));
        CompletableFuture<Answer> order = sample.node(0).startOrder(dish, 1);
        store.awaitRequest();

        sample.expireLease(dish);

        deliver(store, order).expect(201);
        assertThat(sample.state(dish)).isEqualTo(new State(9, 1, 9));
    }

    @Test
    void aCacheFailureAfterTheCommitCostsAMissAndNotTheOrder() {
        long dish = sample.newDish(10);
        sample.proxy().failNext(Sample.storeOf(dish), "LOADING not yet");

        sample.node(0).order(dish, 1).expect(201);

        assertThat(sample.state(dish)).isEqualTo(new State(9, 1, null));
    }

    @Test
    void aCacheFailureBeforeTheCommitRollsTheOrderBack() {
        long dish = sample.newDish(10);
        sample.proxy().failNext(Sample.dropOf(dish), "LOADING not yet");

        sample.node(0).order(dish, 1).problem(503);

        assertThat(sample.state(dish)).isEqualTo(new State(10, 0, 10));
    }

    @Test
    void anOrderThatRedisRefusesTheLockIsUnavailable() {
        long dish = sample.newDish(10);
        sample.proxy().failAll(FaultProxy.command("EVALSHA", "dish:" + dish), "NOPERM not you");

        sample.node(0).order(dish, 1).problem(503);

        assertThat(sample.state(dish)).isEqualTo(new State(10, 0, 10));
    }

    private static Answer deliver(Trap heldBack, CompletableFuture<Answer> caller) {
        heldBack.release();
        heldBack.awaitReply();
        return caller.join();
    }
}
