package dev.cdilock.sample.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.cdilock.lab.support.Ports;
import dev.cdilock.lab.support.Program;
import dev.cdilock.lab.support.database.Postgres;
import dev.cdilock.sample.fixture.Answer;
import dev.cdilock.sample.fixture.Launch;
import dev.cdilock.sample.fixture.Node;
import dev.cdilock.sample.fixture.Sample;
import dev.cdilock.testkit.RedisServer;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Released samples and the current one on one database: one after the other, and side by side. */
@Tag("wide")
class ReleasedDatabaseIT {
    private static final int NO_HISTORY = 3;

    private final int port = Ports.freeInARow(Launch.MOST_NODES);
    private final Node node = new Node(port);

    @Test
    void aDatabaseThatTheReleaseWroteOpensWholeAndGoesOnSelling() throws Exception {
        Path releasedScript = buildTheRelease();
        try (Postgres database = Postgres.withPassword(Sample.PASSWORD)) {
            Map<String, JsonObject> answers;
            List<JsonObject> reports;
            long lastOrder;
            try (Launch released = launch(releasedScript, database)) {
                released.awaitReady();
                lastOrder = trade();
                reports = await().atMost(Duration.ofMinutes(1)).until(this::reports, runs -> !runs.isEmpty());
                answers = everyDish();
            }
            Rows written = Rows.of(database.url(), "dish", "sale");

            try (Launch current = launch(Path.of("../run-sample"), database)) {
                current.awaitReady();

                assertThat(reports()).containsAll(notYetDropped(reports));
                assertThat(written.readAgain(database.url())).isEqualTo(written);
                Map<String, JsonObject> now = everyDish();
                assertThat(now.keySet()).isEqualTo(answers.keySet());
                answers.forEach(
                        (path, answer) -> assertThat(now.get(path)).as(path).containsAllEntriesOf(answer));

                JsonObject receipt = node.order(700, 1).expect(201).json();
                assertThat(receipt.getInt("remaining")).isEqualTo(14);
                assertThat(receipt.getJsonNumber("orderId").longValue()).isGreaterThan(lastOrder);
                node.order(6, 1).problem(409);
                useTheOtherTables();
            }
        }
    }

    @Test
    void theFirstTablesOpenWholeAndAReleasedNodeAndACurrentOneSellFromThemTogether() throws Exception {
        Path releasedScript = buildTheRelease();
        try (Postgres database = Postgres.withPassword(Sample.PASSWORD);
                RedisServer redis = RedisServer.start()) {
            Rows written = writeTheFirstTables(database);
            try (Launch current = launch(Path.of("../run-sample"), port, database, redis)) {
                current.awaitReady();
                assertThat(written.readAgain(database.url())).isEqualTo(written);
                assertThat(node.get("/api/dishes/700").expect(200).json().getInt("sold"))
                        .isEqualTo(5);

                int releasedPort = Ports.freeInARow(Launch.MOST_NODES);
                try (Launch released = launch(releasedScript, releasedPort, database, redis)) {
                    released.awaitReady();
                    sellTheLastThirty(List.of(node, new Node(releasedPort)));
                }
            }
        }
    }

    private static Rows writeTheFirstTables(Postgres database) throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection(database.url());
                Statement statement = connection.createStatement()) {
            statement.execute(Files.readString(Path.of("src/test/resources/first-tables.sql")));
        }
        return Rows.of(database.url(), "dish", "sale");
    }

    private static void sellTheLastThirty(List<Node> both) {
        List<CompletableFuture<Answer>> orders = IntStream.range(0, 30)
                .mapToObj(i -> both.get(i % 2).startOrder(700, 1))
                .toList();

        assertThat(orders.stream().map(order -> order.join().expect(201).json().getInt("remaining")))
                .doesNotHaveDuplicates();
        both.forEach(each -> each.order(700, 1).problem(409));
    }

    /** Leaves a new dish, a changed one, a sold-out one, a basket, a key and a cache load. Returns the last order's id. */
    private long trade() {
        node.send("PUT", "/api/dishes/700", "{\"name\":\"麻婆豆腐 à l'ail\",\"stock\":20}")
                .expect(201);
        node.send("PUT", "/api/dishes/2", "{\"name\":\"Renamed\",\"stock\":3}").expect(200);
        node.order(6, 8).expect(201);
        node.send("POST", "/api/orders", "{\"lines\":[{\"dishId\":1,\"quantity\":2},{\"dishId\":700,\"quantity\":3}]}")
                .expect(201);
        node.get("/api/dishes/3/stock").expect(200);
        orderWithAKey();
        return node.order(700, 1).expect(201).json().getJsonNumber("orderId").longValue();
    }

    private JsonObject orderWithAKey() {
        return node.startKeyed("once", "/api/dishes/700/orders", "{\"quantity\":1}")
                .join()
                .expect(201)
                .json();
    }

    private void useTheOtherTables() {
        assertThat(orderWithAKey().getInt("remaining"))
                .as("what the release answered")
                .isEqualTo(16);
        assertThat(node.get("/api/dishes/700").expect(200).json().getInt("stock"))
                .isEqualTo(14);
        // The launcher started this Redis, but not the database.
        node.demo("faults/" + node.demoDish(1) + "/restart").problem(404);
    }

    private Map<String, JsonObject> everyDish() {
        Map<String, JsonObject> answers = new LinkedHashMap<>();
        for (JsonObject dish : node.get("/api/dishes").expect(200).list()) {
            String path = "/api/dishes/" + dish.getInt("id");
            answers.put(path, node.get(path).expect(200).json());
            answers.put(path + "/loads", node.get(path + "/loads").expect(200).json());
        }
        return answers;
    }

    private List<JsonObject> reports() {
        return node.get("/api/reports").expect(200).list();
    }

    /** The sample keeps a report for a minute. */
    private static List<JsonObject> notYetDropped(List<JsonObject> reports) {
        Instant oldest = Instant.now().minus(Duration.ofMinutes(1));
        return reports.stream()
                .filter(report -> Instant.parse(report.getString("takenAt")).isAfter(oldest))
                .toList();
    }

    private Launch launch(Path script, Postgres database) throws IOException {
        return new Launch(script, Map.of(), "--nodes", "1", "--port", "" + port, "--jdbc-url", database.url());
    }

    private static Launch launch(Path script, int port, Postgres database, RedisServer redis) throws IOException {
        return new Launch(
                script,
                Map.of("CDILOCK_MAX_WAIT", "90s"),
                "--nodes",
                "1",
                "--port",
                "" + port,
                "--jdbc-url",
                database.url(),
                "--redis",
                redis.uri().toString());
    }

    private static Path buildTheRelease() {
        Program build = Program.run(new ProcessBuilder("../build-release"));
        assumeFalse(build.exitCode() == NO_HISTORY, build.output());
        assertThat(build.exitCode()).as(build.output()).isZero();
        return Path.of("../target/release/source/run-sample");
    }
}
