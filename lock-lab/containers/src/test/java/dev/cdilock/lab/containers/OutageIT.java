package dev.cdilock.lab.containers;

import static dev.cdilock.lab.containers.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.containers.harness.Aside;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.containers.harness.Scene;
import dev.cdilock.lab.containers.harness.Wars;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An application that is deployed while its Redis, which has a password, is down. Each test starts with it down. */
@ExtendWith(OnServers.class)
@Tag("wide")
@Aside
class OutageIT {
    private static final String PASSWORD = "secret-of-the-outage";
    private static final String UNAVAILABLE = "threw " + LockUnavailableException.class.getName();

    private static RedisServer redis;
    private static Deployment app;

    private final Scene scene;
    private final String item;

    OutageIT(Scene scene) {
        this.scene = scene;
        this.item = "items/" + scene.id();
    }

    @BeforeAll
    static void deployWhileRedisIsDown(Fleet fleet) throws IOException {
        redis = RedisServer.start("--requirepass", PASSWORD);
        redis.kill();
        app = fleet.spare()
                .deploy(Wars.withoutRedis("outage", "items", "relay")
                        .config("cdilock.redis.url=redis://:" + PASSWORD + "@127.0.0.1:" + redis.port()));
    }

    @AfterEach
    void takeRedisDown() {
        redis.kill();
    }

    @AfterAll
    static void undeploy() throws IOException {
        redis.close();
        app.close();
        assertThat(app.log()).doesNotContain(PASSWORD);
    }

    @Test
    void callsAreUnavailableUntilRedisIsBack() throws Exception {
        assertThat(app.call(item + "/at-once")).startsWith(UNAVAILABLE).doesNotContain(PASSWORD);
        assertThat(scene.notes("body")).isEmpty();

        redis.restart();

        await("a call works").until(() -> app.call(item + "/at-once"), "returned done"::equals);
    }

    /** Payara deletes a timer whose firing and one retry fail, so three skips are more than a failing timer would see. */
    @Test
    void aTimerSkipsItsFiringsAndRunsAgainWhenRedisIsBack(Fleet fleet) throws Exception {
        Scene relay = fleet.scene("relay");
        long skipsBefore = skips();
        await("three skipped firings").until(() -> skips() >= skipsBefore + 3);
        int runsBefore = relay.notes("ran").size();

        redis.restart();

        await("a run").until(() -> relay.notes("ran").size() > runsBefore);
        if (fleet.server().hasPrometheusMetrics()) {
            assertThat(app.node().metrics().body().lines())
                    .filteredOn(line ->
                            line.matches("cdilock_skips_total.*\"unavailable\".*") && line.contains("\"relay\""))
                    .singleElement()
                    .matches(line -> Double.parseDouble(line.split(" ", -1)[1]) >= 3);
        }
    }

    private static long skips() throws IOException {
        return app.log()
                .lines()
                .filter(line -> line.matches(".*Skipped a call of .*Relay#relay.*"))
                .count();
    }

    @Test
    void unavailableReachesAnEjbsCallerAsItself() {
        assertThat(app.call(item + "/ejb")).startsWith(UNAVAILABLE);
    }

    @Test
    void unavailableIsA503ThatNamesNoHostOrPassword() {
        Reply reply = app.start(item + "/uncaught").join();

        assertThat(reply.status()).isEqualTo(503);
        assertThat(reply.headers().firstValue("Retry-After")).isPresent();
        assertThat(reply.body()).doesNotContain("127.0.0.1", String.valueOf(redis.port()), PASSWORD);
    }

    @Test
    void readinessFollowsRedis() {
        awaitReadiness(503);
        redis.restart();
        awaitReadiness(200);
        redis.kill();
        awaitReadiness(503);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theBodysExceptionIsUnchangedWhenTheReleaseFailsToo(boolean checked) throws Exception {
        redis.restart();
        scene.pauseAt("body");
        CompletableFuture<Reply> call = app.start(item + "/fail?checked=" + checked);
        scene.await("body", call);

        redis.kill();
        scene.resume("body");

        assertThat(call.join().body()).isEqualTo("same exception: true");
    }

    private static void awaitReadiness(int status) {
        await("readiness is " + status).untilAsserted(() -> {
            Reply readiness = app.node().readiness();
            assertThat(readiness.status()).as(readiness.body()).isEqualTo(status);
            assertThat(readiness.body()).contains("cdilock").doesNotContain(PASSWORD);
        });
    }
}
