package dev.cdilock.lab.containers;

import static dev.cdilock.lab.containers.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockLostException;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Outsider;
import dev.cdilock.lab.containers.harness.Quarkus;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.containers.harness.Scene;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnServers.class)
class MonitoringIT {
    private final Fleet fleet;
    private final Deployment app;
    private final Scene scene;
    private final Outsider outsider;
    private final String lock;
    private final String item;

    MonitoringIT(Fleet fleet, Scene scene) throws IOException {
        this.fleet = fleet;
        this.app = fleet.first();
        this.scene = scene;
        this.outsider = fleet.outsider();
        this.lock = "item:" + scene.id();
        this.item = "items/" + scene.id();
    }

    @Test
    void metricsAreTaggedByTemplateWhereTheServerHasThem() throws Exception {
        assertTheSeriesAreThereBeforeTheFirstCall();
        scene.pauseAt("body");
        CompletableFuture<Reply> call = app.start(item + "/metered");
        scene.await("body", call);
        assertThat(app.call(item + "/metered")).contains(LockBusyException.class.getName());
        String whileHeld = app.node().metrics().body();
        scene.resume("body");
        assertThat(call.join().body()).isEqualTo("returned done");
        String after = app.node().metrics().body();

        if (fleet.server().hasPrometheusMetrics()) {
            assertThat(metered(whileHeld, "cdilock_held", "")).containsExactly(1.0);
            assertThat(metered(after, "cdilock_held", "")).containsExactly(0.0);
            assertThat(metered(after, "cdilock_waiting", "")).containsExactly(0.0);
            assertThat(metered(after, "cdilock_outcomes_total", "outcome=\"granted\""))
                    .containsExactly(1.0);
            assertThat(metered(after, "cdilock_outcomes_total", "outcome=\"busy\""))
                    .containsExactly(1.0);
            assertThat(metered(after, "cdilock_wait_seconds_count", "")).containsExactly(2.0);
            assertThat(metered(after, "cdilock_hold_seconds_count", "")).containsExactly(1.0);
            assertThat(after).doesNotContain(scene.id());
        } else {
            assertThat(after).contains("# TYPE").doesNotContain("cdilock_");
        }
        if (fleet.server().hasOpenTelemetryMetrics()) {
            await("an export of both calls")
                    .untilAsserted(() -> assertThat(lastExport())
                            .contains(
                                    "cdilock.held[]=0",
                                    "cdilock.waiting[]=0",
                                    "cdilock.wait[]=2",
                                    "cdilock.hold[]=1",
                                    "cdilock.outcomes[granted]=1",
                                    "cdilock.outcomes[busy]=1",
                                    "cdilock.outcomes[lost]=0")
                            .doesNotHaveDuplicates());
        } else if (fleet.server() instanceof Quarkus) {
            int before = exports().size();
            await("another export").until(() -> exports().size() > before + 1);
            assertThat(lastExport()).containsExactly(app.node().name());
        }
    }

    private void assertTheSeriesAreThereBeforeTheFirstCall() {
        if (fleet.server().hasPrometheusMetrics()) {
            String scrape = app.node().metrics().body();
            assertThat(metered(scrape, "cdilock_skips_total", "outcome=\"unavailable\""))
                    .containsExactly(0.0);
            assertThat(metered(scrape, "cdilock_outcomes_total", "outcome=\"lost\""))
                    .containsExactly(0.0);
        }
        if (fleet.server().hasOpenTelemetryMetrics()) {
            await("an export")
                    .untilAsserted(() -> assertThat(lastExport())
                            .contains(
                                    "cdilock.skips[unavailable]=0", "cdilock.outcomes[lost]=0", "cdilock.waiting[]=0"));
        }
    }

    @Test
    void aBlockIsTaggedByItsMethodWhereTheServerHasMetrics() {
        assertThat(app.call(item + "/block")).isEqualTo("done");

        if (fleet.server().hasPrometheusMetrics()) {
            assertThat(app.node().metrics().body().lines())
                    .filteredOn(line -> line.contains("block=\"ItemsResource#block\""))
                    .extracting(line -> line.substring(0, line.indexOf('{')))
                    .contains(
                            "cdilock_block_wait_seconds_count",
                            "cdilock_block_hold_seconds_count",
                            "cdilock_block_outcomes_total",
                            "cdilock_block_held",
                            "cdilock_block_waiting");
        }
    }

    private List<String> exports() throws IOException {
        return fleet.scene("metrics").notes(app.node().name());
    }

    private List<String> lastExport() throws IOException {
        return List.of(exports().stream().reduce("", (earlier, later) -> later).split(" "));
    }

    @Test
    void theWaitIsASpanInTheRequestsTrace() throws Exception {
        assertThat(app.call(item + "/use")).isEqualTo("returned done");

        Scene spans = fleet.scene("spans");
        await("a wait span beside the request's span").untilAsserted(() -> {
            List<String> request = spans.notes("").stream()
                    .filter(span -> span.contains(item + "/use"))
                    .toList();
            assertThat(request).isNotEmpty();
            String trace = request.get(0).substring(0, request.get(0).indexOf(' '));
            assertThat(spans.notes(trace + " cdilock wait"))
                    .singleElement()
                    .asString()
                    .contains("cdilock.template=item:{id}", "cdilock.outcome=granted");
        });
    }

    @Test
    void aLostLeaseIsACdiEventAndA503() throws Exception {
        scene.pauseAt("body");
        CompletableFuture<Reply> call = app.start(item + "/uncaught");
        scene.await("body", call);

        outsider.takeAway(lock);

        assertThat(scene.await("event")).isEqualTo("event item:{id} " + lock);
        assertThat(scene.await("async event")).isEqualTo("async event item:{id}");
        scene.resume("body");
        assertThat(call.join().status()).isEqualTo(503);
        assertThat(scene.notes("event")).hasSize(1);
    }

    @Test
    void theMBeanShowsAHolderOnAnotherNodeAndForcesItOut() throws Exception {
        scene.pauseAt("body");
        CompletableFuture<Reply> call = app.start(item + "/use");
        scene.await("body", call);
        long token = outsider.holders(lock).get(0).token();
        Deployment console = fleet.second();

        assertThat(console.call("jmx/find/" + lock)).contains(app.node().name(), "Items#use", String.valueOf(token));
        assertThat(console.call("jmx/force-release/" + lock + "/" + (token + 1024)))
                .isEqualTo("false");
        assertThat(console.call("jmx/force-release/" + lock + "/" + token)).isEqualTo("true");

        scene.await("event");
        scene.resume("body");
        assertThat(call.join().body()).startsWith("threw " + LockLostException.class.getName());
    }

    @Test
    void busyIsA503WithRetryAfterThatNamesNoHolder() {
        try (HeldLease ignored = outsider.hold(lock)) {
            Reply reply = app.start(item + "/uncaught").join();

            assertThat(reply.status()).isEqualTo(503);
            assertThat(reply.headers().firstValue("Retry-After").orElseThrow()).containsOnlyDigits();
            assertThat(reply.headers().firstValue("Content-Type").orElseThrow()).startsWith("application/problem+json");
            assertThat(reply.body()).contains("503").doesNotContain(Outsider.NAME, "127.0.0.1", "dev.cdilock");
        }
    }

    @Test
    void theLibraryHasNoComplaintAboutTheServer() throws Exception {
        Stream<String> complaints = app.log()
                .lines()
                .filter(line -> line.matches(".*(WARN|SEVERE|ERROR).*dev\\.cdilock\\.internal\\..*"))
                .filter(line -> Stream.of("was lost", "overrides nothing", "left a transaction open")
                        .noneMatch(line::contains));

        assertThat(complaints).isEmpty();
    }

    /** The values of the series that have the name, the label and the template of {@code Items.metered}. */
    private static List<Double> metered(String scrape, String name, String label) {
        return scrape.lines()
                .filter(line -> line.startsWith(name + "{") && line.contains(label))
                .filter(line -> line.contains("template=\"metered:{id}\""))
                .map(line -> Double.valueOf(line.split(" ", -1)[1]))
                .toList();
    }
}
