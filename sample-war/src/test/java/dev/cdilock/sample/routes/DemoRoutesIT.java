package dev.cdilock.sample.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cdilock.sample.fixture.Answer;
import dev.cdilock.sample.fixture.Node;
import dev.cdilock.sample.fixture.Sample;
import dev.cdilock.sample.fixture.Sample.State;
import dev.cdilock.sample.fixture.SharedSample;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedSample.class)
@Tag("wide")
class DemoRoutesIT {
    private final Sample sample;
    private final Node node;

    DemoRoutesIT(Sample sample) {
        this.sample = sample;
        node = sample.node(0);
    }

    @Test
    void aLockedCrowdBuysExactlyTheStockAndLoadsItOnce() {
        long dish = node.demoDish(3);

        Answer reads = node.demo("dishes/" + dish + "/locked/reads?customers=10");
        Answer orders = node.demo("dishes/" + dish + "/locked/orders?customers=10");

        assertThat(reads.expect(200).json()).isEqualTo(Answer.parse("{\"database\":1,\"cache\":9}"));
        assertThat(orders.expect(200).json()).isEqualTo(Answer.parse("{\"sold\":3,\"soldOut\":7}"));
        assertThat(sample.state(dish)).isEqualTo(new State(0, 3, 0));
    }

    @Test
    void unlockedCrowdsOversellAndStampedeSoonerOrLaterAndCountWhatTheDatabaseHas() {
        await().atMost(Duration.ofMinutes(1)).until(() -> {
            long dish = node.demoDish(1);
            int loads = node.demo("dishes/" + dish + "/unlocked/reads?customers=10")
                    .expect(200)
                    .json()
                    .getInt("database");
            int sold = node.demo("dishes/" + dish + "/unlocked/orders?customers=10")
                    .expect(200)
                    .json()
                    .getInt("sold");
            assertThat(node.get("/api/dishes/" + dish + "/loads").json().getInt("loads"))
                    .isEqualTo(loads);
            assertThat(sample.state(dish).sold()).isEqualTo(sold);
            return loads > 1 && sold > 1;
        });
    }

    @Test
    void aDemonstrationsDishIsOffTheMenuAndNoCrowdReachesTheMenu() {
        long demo = node.demoDish(5);
        long real = sample.newDish(5);

        assertThat(node.get("/api/dishes").list()).noneMatch(dish -> dish.getInt("id") == demo);
        node.send("PUT", "/api/dishes/" + demo, "{\"name\":\"x\",\"stock\":1}").problem(400);
        node.demo("dishes/" + real + "/unlocked/orders?customers=2").problem(400);
        node.demo("dishes/" + real + "/deliveries?quantity=2").problem(400);
        assertThat(sample.state(real)).isEqualTo(new State(5, 0, 5));
    }

    @Test
    void aBadNumberIsRefusedByName() {
        String orders = "dishes/" + node.demoDish(5) + "/locked/orders";

        for (String query : List.of("", "?customers=0", "?customers=51", "?customers=two")) {
            assertThat(node.demo(orders + query).problem(400)).contains("customers must be");
        }
        assertThat(node.demo("dishes?copyOf=1&stock=-1").problem(400)).contains("stock must be");
        node.demo("dishes?stock=1&copyOf=" + sample.unusedId()).problem(404);
    }

    @Test
    void thereAreNoFaultsOnServersThatTheLauncherWasGiven() {
        long dish = node.demoDish(1);

        for (String fault : List.of("stall", "restart", "rival")) {
            node.demo("faults/" + dish + "/" + fault).problem(404);
        }
        assertThat(node.get("/api/demo/pulse").json().getBoolean("faults")).isFalse();
    }

    @Test
    void aRequestThatAnotherSiteCouldHaveCausedIsForbidden() throws IOException {
        String path = "/api/demo/dishes?copyOf=1&stock=1";
        String host = "Host: " + node.url().getAuthority();
        String page = "Sample-Page: yes";
        String rebound = "localhost.example:" + node.url().getPort();

        assertThat(node.postWithOnly(
                        path, host, page, "Origin: " + sample.node(1).url()))
                .isEqualTo(201);
        assertThat(List.of(
                        node.postWithOnly(path, host),
                        node.postWithOnly(path, host, page, "Origin: http://127.0.0.1:1"),
                        node.postWithOnly(path, host, page, "Origin: null"),
                        node.postWithOnly(path, "Host: " + rebound, page, "Origin: http://" + rebound)))
                .as("no preflight, another origin, a sandbox, a rebound name")
                .containsExactly(403, 403, 403, 403);
    }

    @Test
    void theLeaderDeletesOldKeysAndOldDemonstrationsAndNoOthers() throws SQLException {
        long old = node.demoDish(5);
        long recent = node.demoDish(5);
        node.order(old, 1).expect(201);
        long dish = sample.newDish(10);
        orderWith("old", dish);
        orderWith("recent", dish);

        sample.sql("update keyed_order set sold_at = sold_at - 25 * 3600000 where order_key = 'old'");
        sample.sql("update keyed_order set sold_at = sold_at - 23 * 3600000 where order_key = 'recent'");
        sample.sql("update demo_run set started_at = started_at - 11 * 60000 where id = " + -old);

        await().atMost(Duration.ofMinutes(1))
                .until(() -> node.get("/api/dishes/" + old).status() == 404);
        await().atMost(Duration.ofMinutes(1)).until(() -> orderWith("old", dish) == 7);
        assertThat(orderWith("recent", dish)).isEqualTo(8);
        node.get("/api/dishes/" + recent).expect(200);
    }

    /** Returns what remains. */
    private int orderWith(String key, long dish) {
        return node.startKeyed(key, "/api/dishes/" + dish + "/orders", "{\"quantity\":1}")
                .join()
                .expect(201)
                .json()
                .getInt("remaining");
    }
}
