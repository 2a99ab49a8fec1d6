package dev.cdilock.sample.routes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.sample.fixture.Answer;
import dev.cdilock.sample.fixture.Node;
import dev.cdilock.sample.fixture.Sample;
import dev.cdilock.sample.fixture.Sample.State;
import dev.cdilock.sample.fixture.SharedSample;
import jakarta.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedSample.class)
@Tag("wide")
class DishesIT {
    private final Sample sample;

    DishesIT(Sample sample) {
        this.sample = sample;
    }

    @Test
    void theMenuIsSeededOnceAndAnEarlierRunsCacheIsGone() {
        List<JsonObject> menu = sample.node(0).get("/api/dishes").expect(200).list();

        assertThat(menu.get(0))
                .isEqualTo(Answer.parse("{\"id\":1,\"name\":\"Kung pao chicken\",\"stock\":50,\"sold\":0}"));
        assertThat(menu).filteredOn(dish -> dish.getInt("id") < 100).hasSize(6);
        assertThat(sample.node(1).get("/api/dishes/1/stock").json().getInt("stock"))
                .isEqualTo(50);
    }

    @Test
    void putCreatesThenReplacesAndKeepsTheOrders() {
        long dish = sample.newDish(5);
        sample.node(0).order(dish, 2).expect(201);

        sample.node(1)
                .send("PUT", "/api/dishes/" + dish, "{\"name\":\"麻婆豆腐 🌶 '); --\",\"stock\":9}")
                .expect(200);

        assertThat(sample.node(0).get("/api/dishes/" + dish).json())
                .isEqualTo(Answer.parse("{\"id\":" + dish + ",\"name\":\"麻婆豆腐 🌶 '); --\",\"stock\":9,\"sold\":2}"));
        assertThat(sample.state(dish)).isEqualTo(new State(9, 2, 9));
    }

    @Test
    void anOrderGivesAReceiptAndOneForTooManyIsAConflict() {
        long dish = sample.newDish(1002);

        JsonObject receipt = sample.node(0).order(dish, 1000).expect(201).json();

        assertThat(receipt).containsOnlyKeys("orderId", "remaining");
        assertThat(receipt.getInt("remaining")).isEqualTo(2);
        assertThat(sample.node(1).order(dish, 3).problem(409)).contains("has 2 left");
        assertThat(sample.state(dish)).isEqualTo(new State(2, 1000, 2));
    }

    @Test
    void aMissReadsTheDatabaseAndThenEveryNodeHitsTheCache() {
        long dish = sample.newUncachedDish(7);
        String stock = "{\"dishId\":" + dish + ",\"stock\":7,\"source\":\"%s\"}";

        assertThat(sample.node(0).get("/api/dishes/" + dish + "/stock").json())
                .isEqualTo(Answer.parse(stock.replace("%s", "database")));
        assertThat(sample.node(1).get("/api/dishes/" + dish + "/stock").json())
                .isEqualTo(Answer.parse(stock.replace("%s", "cache")));
    }

    @Test
    void anUnknownDishIsNotFoundOnEveryRouteAndLeavesNothingLasting() {
        long dish = sample.unusedId();
        Node node = sample.node(0);

        for (String route : List.of("", "/stock", "/loads")) {
            assertThat(node.get("/api/dishes/" + dish + route).problem(404)).contains("no dish " + dish);
        }
        node.order(dish, 1).problem(404);
        node.send("DELETE", "/api/dishes/" + dish + "/cache", "").problem(404);

        assertThat(sample.redis().command("HEXISTS", "dishes", dish + ":fence")).isEqualTo(0L);
        assertThat((Long) sample.redis().command("TTL", "dishes:absent:" + dish))
                .isBetween(1L, 60L);
    }

    @Test
    void readsOfADishKnownToBeAbsentTakeNoLockUntilItIsCreated() {
        long dish = sample.unusedId();
        String stock = "/api/dishes/" + dish + "/stock";
        sample.node(0).get(stock).problem(404);

        try (HeldLease held = sample.locks().named("dish:" + dish).acquire()) {
            sample.atOnce(20, (node, i) -> node.startGet(stock)).forEach(answer -> answer.problem(404));
            sample.node(1).order(dish, 1).problem(404);
            held.ensureValid();
        }

        sample.node(1)
                .send("PUT", "/api/dishes/" + dish, "{\"name\":\"New\",\"stock\":3}")
                .expect(201);
        assertThat(sample.redis().command("EXISTS", "dishes:absent:" + dish)).isEqualTo(0L);
        assertThat(sample.node(0).get(stock).json().getInt("stock")).isEqualTo(3);
    }

    @Test
    void aWrongPathOrMethodIsAProblemToo() {
        sample.node(0).get("/api/dishes/soup").problem(404);
        sample.node(0).get("/api/dishes/99999999999999999999").problem(404);
        sample.node(0).send("DELETE", "/api/locks", "").problem(405);
    }
}
