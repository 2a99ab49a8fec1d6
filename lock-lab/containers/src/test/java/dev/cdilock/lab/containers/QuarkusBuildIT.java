package dev.cdilock.lab.containers;

import static dev.cdilock.lab.containers.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.containers.apps.reload.Counter;
import dev.cdilock.lab.containers.harness.Archive;
import dev.cdilock.lab.containers.harness.Aside;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.Jvm;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Quarkus;
import dev.cdilock.lab.containers.harness.QuarkusProject;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.support.ChildProcess;
import dev.cdilock.lab.support.Java;
import dev.cdilock.lab.support.Ports;
import dev.cdilock.testkit.RedisServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Quarkus applications that lack a part of the library, and dev mode. */
@ExtendWith(OnServers.class)
@Aside
class QuarkusBuildIT {
    private final Quarkus quarkus;

    QuarkusBuildIT(Fleet fleet) {
        quarkus = (Quarkus) fleet.server();
    }

    @ParameterizedTest
    @CsvSource({
        "lock-api,     kiosk,  no.such.Type,                               Kiosk",
        "lock-impl,    kiosk,  no.such.Type,                               Kiosk",
        "lock-impl,    reload, dev.cdilock.internal.**,                    Counter",
        "lock-quarkus, kiosk,  dev.cdilock.internal.cdi.CommitInterceptor, CommitInterceptor"
    })
    void aBuildInWhichLocksWouldNotWorkFailsAndNamesTheExtension(
            String library, String app, String excluded, String culprit) throws Exception {
        QuarkusProject project = quarkus.project(new Archive(app + ".war").packages(app), List.of(library, "rest"));

        try (ChildProcess maven = project.maven("quarkus:build", "-Dquarkus.arc.exclude-types=" + excluded)) {
            assertThat(maven.succeeds()).as("built").isFalse();
            assertThat(maven.output().lines())
                    .as(maven.output())
                    .anyMatch(line -> line.contains("dev.cdilock:lock-quarkus") && line.contains(culprit));
        }
    }

    @Test
    void theBuildListsWhatCannotWorkOnQuarkusAndLeavesSettingsToTheStart() throws Exception {
        QuarkusProject project = quarkus.project(
                new Archive("brokenuni.war").packages("brokenuni"),
                List.of("lock-quarkus", "smallrye-fault-tolerance"));

        try (ChildProcess maven = project.maven("quarkus:build")) {
            assertThat(maven.succeeds()).as("built").isFalse();
            assertThat(maven.output())
                    .contains(
                            "@Locked cannot work as written",
                            "#fencedUni(): fenced cannot follow",
                            "#interruptedUni(): interruptOnLoss needs a thread",
                            "#skippedUni(): skipIfBusy has no value",
                            "#timedUni(): @Timeout ends the result",
                            "#multi(): the lock is released on return",
                            "#onceAndLocked(): it has both @Once and @Locked",
                            "#unknownBean(): ",
                            "#unknownPropertyOfABean(): ",
                            "NoBean#staticMethod(): ")
                    .doesNotContain("blameless");
        }
    }

    @Test
    void anApplicationThatHasTheJarsButUsesNoBeanOfTheirsStillBuilds() throws Exception {
        QuarkusProject project = quarkus.project(
                new Archive("sign.war").packages("sign"), List.of("lock-impl", "rest", "scheduler", "smallrye-health"));

        try (ChildProcess maven = project.maven("quarkus:build")) {
            assertThat(maven.succeeds()).as(maven.output()).isTrue();
        }
    }

    @Test
    void reloadsInDevModeLeaveNoThreadConnectionMBeanMeterOrClassLoader() throws Exception {
        QuarkusProject project = quarkus.project(
                new Archive("reload.war").packages("reload"),
                List.of("lock-quarkus", "rest", "micrometer-registry-prometheus"));
        Path settings = Files.createDirectories(project.directory().resolve("src/main/resources"))
                .resolve("application.properties");
        int port = Ports.free();

        try (RedisServer redis = RedisServer.start()) {
            String hosts = "quarkus.http.host=127.0.0.1\nquarkus.redis.hosts=" + redis.uri() + "\ncdilock.grace=20s\n";
            Files.writeString(settings, hosts + "round=0");
            try (ChildProcess maven = project.maven(
                    "quarkus:dev",
                    "-Ddebug=false",
                    "-Dquarkus.http.port=" + port,
                    "-Dquarkus.console.enabled=false",
                    "-Dquarkus.test.continuous-testing=disabled",
                    "-Djvm.args=-XX:SoftRefLRUPolicyMSPerMB=0 -XX:+UseSerialGC")) {
                await("dev mode has started")
                        .atMost(Duration.ofMinutes(8))
                        .failFast("Maven has ended: see " + project.directory(), () -> !maven.isAlive())
                        .until(() -> maven.output().contains("Installed features"));

                for (int round = 1; round <= 6; round++) {
                    Files.writeString(settings, hosts + "round=" + round);
                    await("the reload")
                            .until(
                                    () -> Reply.to("POST", port, "/count")
                                            .join()
                                            .body(),
                                    ("round:" + round + ", MBeans: 1")::equals);
                }

                Jvm jvm = new Jvm(
                        Java.HOME,
                        Long.parseLong(
                                Reply.to("POST", port, "/count/pid").join().body()));
                assertThat(jvm.libraryThreads())
                        .filteredOn(thread -> thread.contains("cdilock-timer"))
                        .hasSize(1);
                await("one node's connections, and this test's")
                        .untilAsserted(() -> assertThat(redis.command("CLIENT", "LIST")
                                        .toString()
                                        .lines())
                                .hasSize(4));
                assertThat(Reply.to("GET", port, "/q/metrics").join().body().lines())
                        .filteredOn(line ->
                                line.startsWith("cdilock_held{") && !line.matches(".*(programmatic|lead\\(\\)).*"))
                        .hasSize(1);
                // Quarkus itself keeps the first application and the last few reachable.
                assertThat(jvm.timesLoaded(Counter.class)).isLessThan(5);
            }
        }
    }
}
