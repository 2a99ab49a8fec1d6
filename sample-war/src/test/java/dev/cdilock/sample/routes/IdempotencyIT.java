package dev.cdilock.sample.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cdilock.sample.fixture.Answer;
import dev.cdilock.sample.fixture.Node;
import dev.cdilock.sample.fixture.Sample;
import dev.cdilock.sample.fixture.Sample.State;
import dev.cdilock.sample.fixture.SharedSample;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedSample.class)
@Tag("wide")
class IdempotencyIT {
    private final String key = UUID.randomUUID().toString();
    private final Sample sample;

    IdempotencyIT(Sample sample) {
        this.sample = sample;
    }

    @Test
    void copiesSentAtOnceToBothNodesAreSoldOnceAndGetOneAnswer() {
        long dish = sample.newDish(2);

        List<Answer> answers = sample.atOnce(20, (node, i) -> start(node, key, dish, 2));

        assertThat(answers.stream().map(answer -> answer.expect(201).body()).distinct())
                .hasSize(1);
        assertThat(sample.state(dish)).isEqualTo(new State(0, 2, 0));
    }

    @Test
    void aLateCopyGetsTheFirstAnswerAndLeavesTheCacheAlone() {
        long dish = sample.newDish(10);
        Answer first = order(dish, 1).expect(201);
        sample.node(0).order(dish, 3).expect(201);

        Answer copy = sample.node(1)
                .startKeyed(key, path(dish), "{ \"quantity\": 1.0 }")
                .join();

        assertThat(copy.expect(201).json()).isEqualTo(first.json()).containsOnlyKeys("orderId", "remaining");
        assertThat(sample.state(dish)).isEqualTo(new State(6, 4, 6));
    }

    @Test
    void withoutAKeyOrWithAnotherKeyTheSameOrderIsSoldAgain() {
        long dish = sample.newDish(10);

        sample.node(0).order(dish, 1).expect(201);
        sample.node(0).order(dish, 1).expect(201);
        order(dish, 1).expect(201);
        start(sample.node(0), key + "2", dish, 1).join().expect(201);

        assertThat(sample.state(dish)).isEqualTo(new State(6, 4, 6));
    }

    @Test
    void theSameKeyWithAnotherQuantityDishOrRouteIsRefused() {
        long dish = sample.newDish(10);
        long other = sample.newDish(10);
        order(dish, 1).expect(201);

        assertThat(order(dish, 2).problem(422)).contains("different order");
        order(other, 1).problem(422);
        sample.node(1).startKeyed(key, "/api/orders", basket(dish, 1)).join().problem(422);

        assertThat(sample.state(dish)).isEqualTo(new State(9, 1, 9));
        assertThat(sample.state(other)).isEqualTo(new State(10, 0, 10));
    }

    @Test
    void aKeyThatAnOrderOfAnotherDishTakesMeanwhileUndoesTheSale() throws SQLException {
        long dish = sample.newDish(10);
        CompletableFuture<Answer> order;
        try (Connection rival = sample.takeKey(key)) {
            order = start(sample.node(0), key, dish, 1);
            await().atMost(Duration.ofMinutes(1)).until(() -> sample.isAKeyAwaited(rival));
            rival.commit();
        }

        order.join().problem(422);

        assertThat(sample.state(dish)).isEqualTo(new State(10, 0, null));
    }

    @Test
    void theLargestBasketWithTheLongestKeyIsSoldOnce() {
        long dish = sample.newDish(100);
        String longest = key + "' ~".repeat(73);

        List<Answer> answers = sample.atOnce(2, (node, i) -> node.startKeyed(longest, "/api/orders", basket(dish, 50)));

        assertThat(answers.get(0).expect(201).json().getJsonArray("lines")).hasSize(50);
        assertThat(answers.get(1).expect(201).json()).isEqualTo(answers.get(0).json());
        assertThat(sample.state(dish)).isEqualTo(new State(50, 50, 50));
    }

    @Test
    void anOrderThatWasRefusedOrRolledBackLeavesItsKeyUnused() {
        long dish = sample.newDish(1);

        order(dish, 2).problem(409);
        sample.proxy().failNext(Sample.dropOf(dish), "LOADING not yet");
        order(dish, 1).problem(503);
        order(dish, 1).expect(201);

        assertThat(sample.state(dish)).isEqualTo(new State(0, 1, 0));
    }

    @Test
    void aLeaseLostBetweenTheLookAtTheKeyAndTheSaleFailsTheOrder() throws SQLException {
        long dish = sample.newDish(10);
        CompletableFuture<Answer> order;
        try (Connection blocker = sample.lockRow(dish)) {
            order = start(sample.node(0), key, dish, 1);
            await().atMost(Duration.ofMinutes(1)).until(() -> sample.isARowAwaited(blocker));
            sample.expireLease(dish);
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> Files.readString(sample.node(0).log()).contains("\"dish:" + dish + "\" was lost"));
            blocker.rollback();
        }

        order.join().problem(503);

        order(dish, 1).expect(201);
        assertThat(sample.state(dish)).isEqualTo(new State(9, 1, 9));
    }

    @Test
    void anEmptyOrOverlongKeyIsRefused() {
        long dish = sample.newDish(1);

        for (String bad : List.of("", "k".repeat(256))) {
            assertThat(start(sample.node(0), bad, dish, 1).join().problem(400)).contains("Idempotency-Key must have");
        }

        assertThat(sample.state(dish)).isEqualTo(new State(1, 0, 1));
    }

    @Test
    void copiesOfTwoDeliveriesSentAtOnceToBothNodesAreEachAddedOnce() {
        long dish = sample.newDish(5);

        List<Answer> answers = sample.atOnce(20, (node, i) -> deliver(node, key + i / 10, dish, 10));

        assertThat(answers)
                .filteredOn(answer -> answer.expect(200).json().getBoolean("added"))
                .hasSize(2);
        assertThat(sample.state(dish)).isEqualTo(new State(25, 0, null));
    }

    @Test
    void aDeliveryThatFailedIsAddedWhenItIsSentAgain() {
        long dish = sample.unusedId();
        deliver(sample.node(0), key, dish, 10).join().problem(404);
        sample.node(0)
                .send("PUT", "/api/dishes/" + dish, "{\"name\":\"Soup\",\"stock\":5}")
                .expect(201);
        sample.proxy().failNext(Sample.dropOf(dish), "LOADING not yet");
        deliver(sample.node(0), key, dish, 10).join().problem(503);

        deliver(sample.node(1), key, dish, 10).join().expect(200);

        assertThat(sample.state(dish)).isEqualTo(new State(15, 0, null));
    }

    @Test
    void aDeliveryWithABadNoteOrQuantityOrNoRoomIsRefused() {
        long dish = sample.newDish(Integer.MAX_VALUE);
        Node node = sample.node(0);

        assertThat(deliver(node, "", dish, 1).join().problem(400)).contains("note must have");
        assertThat(deliver(node, key, dish, -1).join().problem(400)).contains("quantity");
        assertThat(deliver(node, key, dish, 1).join().problem(409)).contains("no room");

        assertThat(sample.state(dish).stock()).isEqualTo(Integer.MAX_VALUE);
    }

    private static CompletableFuture<Answer> deliver(Node node, String note, long dish, int quantity) {
        return node.start(
                "POST",
                "/api/dishes/" + dish + "/deliveries",
                "{\"note\":\"" + note + "\",\"quantity\":" + quantity + "}");
    }

    private Answer order(long dish, int quantity) {
        return start(sample.node(0), key, dish, quantity).join();
    }

    private static CompletableFuture<Answer> start(Node node, String key, long dish, int quantity) {
        return node.startKeyed(key, path(dish), "{\"quantity\":" + quantity + "}");
    }

    private static String path(long dish) {
        return "/api/dishes/" + dish + "/orders";
    }

    private static String basket(long dish, int lines) {
        return "{\"lines\":" + Collections.nCopies(lines, "{\"dishId\":" + dish + ",\"quantity\":1}") + "}";
    }
}
