package dev.cdilock.lab.containers;

import static dev.cdilock.lab.containers.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.LockLostException;
import dev.cdilock.lab.containers.harness.Archive;
import dev.cdilock.lab.containers.harness.Aside;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Outsider;
import dev.cdilock.lab.containers.harness.Quarkus;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.containers.harness.Scene;
import dev.cdilock.lab.containers.harness.Wars;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Locked methods that the server's own machinery calls: retries, timers, schedules and REST clients. */
@ExtendWith(OnServers.class)
@Tag("wide")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Aside
class CalledByTheServerIT {
    private static final List<String> jobs = new ArrayList<>(List.of("calendar"));

    private static RedisServer redis;
    private static Outsider outsider;
    private static Deployment app;

    private final Fleet fleet;
    private final Scene scene;

    CalledByTheServerIT(Fleet fleet, Scene scene) {
        this.fleet = fleet;
        this.scene = scene;
    }

    @BeforeAll
    static void deploy(Fleet fleet) throws IOException {
        redis = RedisServer.start();
        outsider = new Outsider(redis);
        // The client needs some address, and replaces it with its own node's before each request.
        Archive war = Wars.withUrl("called", redis, "retry", "client", "missed")
                .quarkusExtensions("smallrye-fault-tolerance", "rest-client")
                .config("stock/mp-rest/url=http://127.0.0.1:" + redis.port(), Wars.LONG_GRACE);
        if (!(fleet.server() instanceof Quarkus)) {
            war.packages("missedejb");
            jobs.add("interval");
        }
        if (System.getProperty("lab.server").equals("payara7")) {
            war.packages("missedrunat");
            jobs.add("runAt");
        }
        if (!System.getProperty("lab.server").equals("payara6")) {
            // On default settings each miss in an outage takes over 10 s, so one server shows those.
            war.config("cdilock.max-outage-wait=0");
        }
        app = fleet.spare().deploy(war);
        if (jobs.contains("runAt")) {
            assertThat(app.call("run-at")).isEqualTo("scheduled");
        }
    }

    @AfterAll
    static void undeploy() throws IOException {
        app.close();
        outsider.close();
        redis.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"now", "later"})
    void retriesGoOnUnderTheLease(String how) throws Exception {
        assertThat(app.call("payments/" + how + "/" + scene.id())).contains("declined");
        assertThat(scene.notes("attempt")).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"now", "later"})
    void noRetryStartsOnALostLease(String how) throws Exception {
        scene.pauseAt("attempt");
        CompletableFuture<Reply> call = app.start("payments/" + how + "/" + scene.id());
        scene.await("attempt", call);
        outsider.takeAway("payment:" + scene.id());
        scene.await("lost");

        scene.resume("attempt");

        assertThat(call.join().body()).contains(LockLostException.class.getName());
        assertThat(scene.notes("attempt")).hasSize(1);
    }

    @Test
    void aRestClientReachesTheLockedResourceThatHasItsInterface() throws Exception {
        scene.pauseAt("body");
        CompletableFuture<Reply> call = app.start("client/" + scene.id());
        scene.await("body", call);

        assertThat(outsider.isKeptOutOf("stock:" + scene.id())).isTrue();
        scene.resume("body");
        assertThat(call.join().body()).isEqualTo("returned taken");
    }

    @Test
    void anEjbTimerThatFiresOnceFailsSoThatTheServerTriesAgain() throws Exception {
        try (HeldLease unused = outsider.hold("single")) {
            assertThat(app.call("single")).isEqualTo("scheduled");

            // WildFly logs the exception, and Payara only that it gave up.
            await("the failure")
                    .untilAsserted(() -> assertThat(app.log())
                            .containsPattern("LockBusyException: Lock \"single\"|= Single'.*failed deliveries"));
            assertThat(app.log()).doesNotContain("Single#single()");
        }
    }

    @Test
    void aBusyLockEndsNoRepeatingTimerOrSchedule() throws Exception {
        List<HeldLease> held = jobs.stream().map(outsider::hold).toList();
        awaitThreeMissesEach("busy");

        awaitARunEachAfter(() -> held.forEach(HeldLease::close));
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void anOutageEndsNoRepeatingTimerOrSchedule() throws Exception {
        redis.kill();
        awaitThreeMissesEach("unavailable");

        awaitARunEachAfter(redis::restart);
    }

    /** Payara deletes a timer whose firing and one retry fail. Quarkus logs a job's failure itself, and goes on. */
    private void awaitThreeMissesEach(String outcome) throws IOException {
        boolean skips = !(fleet.server() instanceof Quarkus);
        for (String job : jobs) {
            String miss = (skips ? "Skipped a call of .*" : "Exception: ") + "Lock \"" + job + "\" is " + outcome;
            await("three misses of " + job)
                    .until(() -> app.log()
                                    .lines()
                                    .filter(line -> line.matches(".*" + miss + ".*"))
                                    .count()
                            >= 3);
            if (skips && fleet.server().hasPrometheusMetrics()) {
                assertThat(app.node().metrics().body().lines())
                        .anyMatch(line -> line.startsWith("cdilock_skips_total")
                                && line.contains('"' + outcome + '"')
                                && line.contains('"' + job + '"'));
            }
        }
    }

    private void awaitARunEachAfter(Runnable relief) throws IOException {
        Map<String, Integer> before = new HashMap<>();
        for (String job : jobs) {
            before.put(job, fleet.scene(job).notes("ran").size());
        }
        relief.run();
        for (String job : jobs) {
            await("a run of " + job).until(() -> fleet.scene(job).notes("ran").size() > before.get(job));
        }
    }
}
