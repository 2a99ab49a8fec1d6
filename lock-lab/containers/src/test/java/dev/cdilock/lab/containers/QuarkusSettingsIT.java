package dev.cdilock.lab.containers;

import static dev.cdilock.lab.containers.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.lab.containers.apps.tracing.JournalMetrics;
import dev.cdilock.lab.containers.harness.Archive;
import dev.cdilock.lab.containers.harness.Aside;
import dev.cdilock.lab.containers.harness.Outsider;
import dev.cdilock.lab.containers.harness.Quarkus;
import dev.cdilock.lab.containers.harness.QuarkusProject;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.containers.harness.Wars;
import dev.cdilock.lab.support.ChildProcess;
import dev.cdilock.lab.support.Ports;
import dev.cdilock.testkit.RedisCluster;
import dev.cdilock.testkit.RedisSentinels;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One Quarkus build, which has OpenTelemetry but no Micrometer, started on each topology with Quarkus's own settings. */
@Aside
class QuarkusSettingsIT {
    private static QuarkusProject project;

    @TempDir
    Path stage;

    private int port;

    @BeforeAll
    static void build() throws IOException {
        Archive app = new Archive("metered.war")
                .packages("metered", "stage", "tracing")
                .resource(
                        "META-INF/services/io.opentelemetry.sdk.autoconfigure.spi.metrics.ConfigurableMetricExporterProvider",
                        JournalMetrics.class.getName())
                .resource(
                        "application.properties",
                        Wars.LONG_GRACE,
                        "quarkus.otel.traces.exporter=none",
                        "quarkus.otel.metrics.enabled=true",
                        "quarkus.otel.metrics.exporter=journal",
                        "quarkus.otel.metric.export.interval=200ms");
        project = new Quarkus().project(app, List.of("lock-quarkus", "rest", "opentelemetry"));
        try (ChildProcess maven = project.maven("quarkus:build")) {
            assertThat(maven.succeeds()).as(maven.output()).isTrue();
        }
    }

    @Test
    void itFollowsTheSentinelsToANewPrimary() throws IOException {
        try (RedisSentinels group = RedisSentinels.start(1);
                ChildProcess ignored = start(
                        group.sentinels(),
                        "-Dquarkus.redis.client-type=sentinel",
                        "-Dquarkus.redis.master-name=" + group.masterName())) {
            assertSharesALockWithANodeOn(group.primary(), "before");

            RedisServer promoted = group.failover();

            await("a call on the new primary").until(() -> use("probe").status() == 200);
            assertSharesALockWithANodeOn(promoted, "after");
        }
    }

    @Test
    void itSharesLocksOnAClusterAndReportsEachCallToOpenTelemetryOnce() throws IOException {
        try (RedisCluster cluster = RedisCluster.start(2, 0, "--cluster-node-timeout", "15000");
                ChildProcess ignored = start(cluster.nodes(), "-Dquarkus.redis.client-type=cluster")) {
            for (int id = 0; id < 6; id++) {
                assertSharesALockWithANodeOn(cluster.nodes().get(0), String.valueOf(id));
            }

            assertThat(cluster.nodes())
                    .as("each primary has released a lock")
                    .allSatisfy(node -> assertThat(
                                    node.command("INFO", "commandstats").toString())
                            .contains("cmdstat_del"));
            await("an export of all calls")
                    .untilAsserted(() -> assertThat(lastExport())
                            .contains("cdilock.outcomes[granted]=6", "cdilock.outcomes[busy]=6", "cdilock.hold[]=6")
                            .doesNotHaveDuplicates());
        }
    }

    private void assertSharesALockWithANodeOn(RedisServer redis, String id) {
        try (Outsider outsider = new Outsider(redis);
                HeldLease ignored = outsider.hold("metered:" + id)) {
            assertThat(use(id).status()).isEqualTo(503);
        }
        assertThat(use(id).body()).isEqualTo("done");
    }

    private Reply use(String id) {
        return Reply.to("POST", port, "/metered/" + id).join();
    }

    private List<String> lastExport() throws IOException {
        Path journal = stage.resolve("metrics.log");
        List<String> exports = Files.exists(journal) ? Files.readAllLines(journal) : List.of();
        return List.of(exports.stream().reduce("", (earlier, later) -> later).split(" "));
    }

    private ChildProcess start(List<RedisServer> hosts, String... settings) throws IOException {
        port = Ports.free();
        List<String> options = new ArrayList<>(List.of(settings));
        options.add("-Dquarkus.http.port=" + port);
        options.add("-Dlab.stage=" + stage);
        options.add("-Dquarkus.redis.hosts="
                + hosts.stream().map(host -> host.uri().toString()).collect(Collectors.joining(",")));
        return project.start(options);
    }
}
