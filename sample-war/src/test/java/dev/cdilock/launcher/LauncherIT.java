package dev.cdilock.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.support.Ports;
import dev.cdilock.sample.fixture.Launch;
import dev.cdilock.sample.fixture.Node;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("wide")
class LauncherIT {
    private static final int BY_SIGTERM = 143;

    private final int port = Ports.freeInARow(Launch.MOST_NODES);

    @Test
    void itBringsItsOwnStoresAndLeavesNothingAfterSigterm() throws IOException {
        try (Launch launch = launch(Map.of(), "--nodes", "1")) {
            launch.awaitReady();
            Node node = new Node(port);
            assertThat(launch.output()).contains(node.url() + "/").doesNotContain("Building");
            assertThat(node.order(1, 2).expect(201).json().getInt("remaining")).isEqualTo(48);
            assertThat(node.get("/").expect(200).body()).contains("<h1>Dish stock</h1>");
            assertThat(launch.commandLines()).as("launcher, Redis and node").hasSize(3);

            launch.terminate();

            assertThat(launch.awaitExit()).isEqualTo(BY_SIGTERM);
            assertThat(launch.commandLines()).isEmpty();
            assertThat(launch.output()).doesNotContain("run-sample:");
        }
    }

    @Test
    void sigtermDuringTheStartLeavesNothing() throws IOException {
        try (Launch launch = launch(Map.of())) {
            launch.awaitProcess("--nohazelcast");

            launch.terminate();

            assertThat(launch.awaitExit()).isEqualTo(BY_SIGTERM);
            assertThat(launch.commandLines()).isEmpty();
        }
    }

    @Test
    void aFailedDeploymentEndsItWithTheCause() throws IOException {
        assertThat(failureOf(Map.of("CDILOCK_LEASE", "soon"), "--nodes", "1"))
                .contains("The deployment failed on node-1", "cdilock.lease");
    }

    @Test
    void aTakenPortEndsItBeforeAnythingStarts() throws IOException {
        try (ServerSocket taken = new ServerSocket(port + 1, 1, InetAddress.getLoopbackAddress())) {
            assertThat(failureOf(Map.of()))
                    .contains("Cannot listen on port " + taken.getLocalPort())
                    .doesNotContain("Starting");
        }
    }

    @Test
    void aBadFlagEndsItWithTheUsage() throws IOException {
        assertThat(failureOf(Map.of(), "--nodez", "2")).contains("There is no flag --nodez", "Usage:");
    }

    @Test
    void aWrongRedisPasswordEndsItWithoutBeingShown() throws IOException {
        try (RedisServer redis = RedisServer.start("--requirepass", "right")) {
            assertThat(failureOf(Map.of(), "--redis", "redis://:s3cret@127.0.0.1:" + redis.port()))
                    .contains("Cannot use Redis at 127.0.0.1:" + redis.port(), "WRONGPASS")
                    .doesNotContain("s3cret");
        }
    }

    @Test
    void aDatabaseUrlThatTheDriverQuotesIsShownWithoutItsPassword() throws IOException {
        assertThat(failureOf(Map.of(), "--jdbc-url", "jdbc:postgresql://127.0.0.1:port/db?password=s3cret"))
                .contains("Cannot use the database", "password=***")
                .doesNotContain("s3cret");
    }

    @Test
    void theWarHoldsTheApplicationAndNoneOfItsTooling() throws IOException {
        try (ZipFile war = new ZipFile("target/sample.war")) {
            List<String> files = war.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(ZipEntry::getName)
                    .toList();

            assertThat(files)
                    .contains("WEB-INF/classes/dev/cdilock/sample/stock/Kitchen.class")
                    .noneMatch(name -> name.matches(".*(launcher|recipes|testkit|embedded-redis|/h2-|postgresql).*"));
        }
    }

    private String failureOf(Map<String, String> environment, String... args) throws IOException {
        try (Launch launch = launch(environment, args)) {
            assertThat(launch.awaitExit()).as(launch::output).isEqualTo(1);
            assertThat(launch.commandLines()).isEmpty();
            return launch.output();
        }
    }

    private Launch launch(Map<String, String> environment, String... args) throws IOException {
        String[] all = Arrays.copyOf(args, args.length + 1);
        all[args.length] = "--port=" + port;
        return new Launch(environment, all);
    }
}
