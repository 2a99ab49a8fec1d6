package dev.cdilock.sample.routes;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cdilock.HeldLease;
import dev.cdilock.sample.fixture.Answer;
import dev.cdilock.sample.fixture.Node;
import dev.cdilock.sample.fixture.Sample;
import dev.cdilock.sample.fixture.Sample.State;
import dev.cdilock.sample.fixture.SharedSample;
import jakarta.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedSample.class)
@Tag("wide")
class RushIT {
    private final Sample sample;

    RushIT(Sample sample) {
        this.sample = sample;
    }

    @Test
    void fourHundredOrdersAtOnceSellExactlyTheFiftyInStock() {
        long dish = sample.newDish(50);

        List<Answer> answers = sample.atOnce(400, (node, i) -> node.startOrder(dish, 1));

        assertThat(countByStatus(answers)).isEqualTo(Map.of(201, 50L, 409, 350L));
        List<JsonObject> receipts = answers.stream()
                .filter(answer -> answer.status() == 201)
                .map(Answer::json)
                .toList();
        assertThat(receipts).map(receipt -> receipt.getInt("orderId")).doesNotHaveDuplicates();
        assertThat(receipts)
                .map(receipt -> receipt.getInt("remaining"))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 50).boxed().toList());
        assertThat(sample.state(dish)).isEqualTo(new State(0, 50, 0));
    }

    @Test
    void twoHundredColdReadsAtOnceLoadOnce() {
        long dish = sample.newUncachedDish(7);
        HeldLease held = sample.locks().named("dish:" + dish).acquire();
        sample.proxy().record();

        // The lock is held until every read has missed, or the first might be done before the second arrives.
        List<CompletableFuture<Answer>> reads = IntStream.range(0, 200)
                .mapToObj(i -> sample.node(i).startGet("/api/dishes/" + dish + "/stock"))
                .toList();
        try (held) {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> sample.proxy().commands().stream()
                                    .filter(List.of("HGET", "dishes", "" + dish)::equals)
                                    .count()
                            >= 200);
        }

        List<JsonObject> answers =
                reads.stream().map(read -> read.join().expect(200).json()).toList();
        assertThat(answers).allMatch(answer -> answer.getInt("stock") == 7);
        assertThat(answers.stream().collect(groupingBy(answer -> answer.getString("source"), counting())))
                .isEqualTo(Map.of("database", 1L, "cache", 199L));
        assertThat(sample.node(0).get("/api/dishes/" + dish + "/loads").json().getInt("loads"))
                .isEqualTo(1);
    }

    @Test
    void ordersReadsAndEvictionsAtOnceLeaveNoStaleStock() {
        long dish = sample.newDish(100);

        List<Answer> answers = sample.atOnce(150, (node, i) -> switch (i % 3) {
            case 0 -> node.startOrder(dish, 1);
            case 1 -> node.start("DELETE", "/api/dishes/" + dish + "/cache", "");
            default -> node.startGet("/api/dishes/" + dish + "/stock");
        });

        assertThat(countByStatus(answers)).isEqualTo(Map.of(201, 50L, 204, 50L, 200, 50L));
        assertThat(sample.state(dish)).isIn(new State(50, 50, 50), new State(50, 50, null));
    }

    @Test
    void basketsInOppositeOrdersNeitherDeadlockNorOversell() {
        long few = sample.newDish(30);
        long many = sample.newDish(100);

        List<Answer> answers = sample.atOnce(
                80, (node, i) -> node.start("POST", "/api/orders", i % 4 < 2 ? basket(few, many) : basket(many, few)));

        assertThat(countByStatus(answers)).isEqualTo(Map.of(201, 30L, 409, 50L));
        assertThat(sample.state(few)).isEqualTo(new State(0, 30, 0));
        assertThat(sample.state(many)).isIn(new State(70, 30, 70), new State(70, 30, null));
    }

    @Test
    void aBasketMayNameADishTwiceAndIsSoldAllOrNothing() {
        long dish = sample.newDish(3);
        Node node = sample.node(0);

        JsonObject sold =
                node.send("POST", "/api/orders", basket(dish, dish)).expect(201).json();

        assertThat(sold.getJsonArray("lines").getValuesAs(JsonObject.class))
                .map(line -> line.getInt("remaining"))
                .containsExactly(2, 1);
        assertThat(sample.state(dish)).isEqualTo(new State(1, 2, 1));

        node.send("POST", "/api/orders", basket(dish, dish)).problem(409);
        node.send("POST", "/api/orders", basket(dish, sample.unusedId())).problem(404);

        assertThat(sample.state(dish)).isIn(new State(1, 2, 1), new State(1, 2, null));
    }

    private static String basket(long first, long second) {
        return "{\"lines\":[{\"dishId\":" + first + ",\"quantity\":1},{\"dishId\":" + second + ",\"quantity\":1}]}";
    }

    private static Map<Integer, Long> countByStatus(List<Answer> answers) {
        return answers.stream().collect(groupingBy(Answer::status, counting()));
    }
}
