package dev.cdilock.sample.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cdilock.launcher.LoadDriver;
import dev.cdilock.sample.fixture.Answer;
import dev.cdilock.sample.fixture.Node;
import dev.cdilock.sample.fixture.Sample;
import dev.cdilock.sample.fixture.Sample.State;
import dev.cdilock.sample.fixture.SharedSample;
import jakarta.json.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedSample.class)
@Tag("wide")
class WatchingIT {
    private final Sample sample;

    WatchingIT(Sample sample) {
        this.sample = sample;
    }

    @Test
    void oneNodeShowsTheLockThatAnotherHolds() throws SQLException {
        long dish = sample.newDish(10);
        CompletableFuture<Answer> order;
        List<JsonObject> holders;
        try (Connection blocker = sample.lockRow(dish)) { // Keeps the order inside its locked method.
            order = sample.node(1).startOrder(dish, 1);
            holders =
                    await().atMost(Duration.ofMinutes(1)).until(() -> holdersOf("dish:" + dish), all -> !all.isEmpty());
            blocker.rollback();
        }
        order.join().expect(201);

        JsonObject holder = holders.get(0);
        assertThat(holder.getString("node")).isEqualTo("node-2");
        assertThat(holder.getString("method")).contains("Kitchen", "order");
        assertThat(holder.getString("mode")).isEqualTo("exclusive");
        assertThat(holder.getString("token")).isEqualTo(sample.redis().command("HGET", "dishes", dish + ":fence"));
    }

    @Test
    void theScheduledJobRunsOnOneNodeEachTimeAndLeavesTheStockAlone() {
        long dish = sample.newDish(10);
        Instant created = Instant.now();

        List<Instant> runs = await().atMost(Duration.ofMinutes(2))
                .until(this::runs, all -> all.size() >= 2 && all.get(0).isAfter(created));

        for (int i = 1; i < runs.size(); i++) {
            assertThat(Duration.between(runs.get(i), runs.get(i - 1))).isGreaterThan(Duration.ofSeconds(4));
        }
        assertThat(sample.state(dish)).isEqualTo(new State(10, 0, 10));
    }

    @Test
    void openApiDescribesExactlyTheDeployedRoutes() throws IOException {
        Node node = sample.node(0);
        JsonObject paths = node.send(node.request("/openapi").header("Accept", "application/json"))
                .expect(200)
                .json()
                .getJsonObject("paths");
        List<String> described = new ArrayList<>();
        paths.forEach((path, item) -> item.asJsonObject()
                .keySet()
                .forEach(method -> described.add(method.toUpperCase(Locale.ROOT) + "\t" + path)));

        assertThat(Files.readAllLines(node.log()))
                .filteredOn(line -> line.matches("[A-Z]+\t/api/.*") && !line.endsWith(".wadl"))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(described);
    }

    @Test
    void onlyTheSamplesOwnPagesMayCallAcrossOrigins() {
        Node node = sample.node(0);
        String peer = sample.node(1).url().toString();
        String allow = "Access-Control-Allow-Origin";

        assertThat(node.get("/api/nodes").body()).isEqualTo("[\"" + node.url() + "\",\"" + peer + "\"]");
        assertThat(node.send(node.request("/api/nodes").header("Origin", peer))
                        .headers()
                        .firstValue(allow))
                .hasValue(peer);
        assertThat(node.send(node.request("/api/nodes").header("Origin", "http://127.0.0.1:1"))
                        .headers()
                        .firstValue(allow))
                .isEmpty();
    }

    @Test
    void noPasswordIsInTheOutputTheLogsOrTheProcessList() throws IOException {
        List<String> texts = new ArrayList<>(sample.launch().commandLines());
        assertThat(texts)
                .filteredOn(line -> line.contains("payara-micro.jar --"))
                .hasSize(2);
        texts.add(sample.launch().output());
        texts.add(Files.readString(sample.node(0).log()));

        assertThat(texts).noneMatch(text -> text.contains("s3cret") || text.contains("PASSWORD="));
    }

    @Test
    void theLoadDriverReportsOneDishAndMany() throws Exception {
        ByteArrayOutputStream report = new ByteArrayOutputStream();

        new LoadDriver(List.of(sample.node(0).url(), sample.node(1).url()))
                .run(Duration.ofMillis(400), new PrintStream(report, true, StandardCharsets.UTF_8));

        assertThat(report.toString(StandardCharsets.UTF_8))
                .containsPattern("orders/s.*p99.*\\R +1( +[0-9.]+){5}\\R +64( +[0-9.]+){5}\\R");
    }

    private List<JsonObject> holdersOf(String name) {
        return sample.node(0).get("/api/locks").expect(200).list().stream()
                .filter(lock -> lock.getString("name").equals(name))
                .flatMap(lock -> lock.getJsonArray("holders").getValuesAs(JsonObject.class).stream())
                .toList();
    }

    private List<Instant> runs() {
        return sample.node(0).get("/api/reports").expect(200).list().stream()
                .map(run -> Instant.parse(run.getString("takenAt")))
                .toList();
    }
}
