package dev.cdilock.lab.containers;

import static dev.cdilock.lab.containers.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.containers.apps.once.OnceShape;
import dev.cdilock.lab.containers.harness.Archive;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Pair;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.containers.harness.Scene;
import dev.cdilock.lab.containers.harness.Wars;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code @Once} on two nodes, with the server's transactions, JPA and timers. */
@ExtendWith(OnServers.class)
@Tag("wide")
class OnceIT {
    private static Pair nodes;

    private final Fleet fleet;
    private final Scene scene;
    private final String once;

    OnceIT(Fleet fleet, Scene scene) throws SQLException {
        this.fleet = fleet;
        this.scene = scene;
        once = "once/" + scene.id();
        fleet.database().createCounter(scene.id());
    }

    @BeforeAll
    static void deploy(Fleet fleet) throws IOException, SQLException {
        fleet.database().createCounter("billing");
        fleet.database().createCounter("taken");
        nodes = fleet.deployOnTwoNodes(
                Wars.withJpa("once", fleet.redis(), fleet.database()).config("cdilock.max-wait=1m", Wars.LONG_GRACE));
    }

    @AfterAll
    static void undeploy() throws IOException {
        nodes.close();
    }

    @ParameterizedTest
    @EnumSource
    void ofTwoCopiesOnTwoNodesOneRuns(OnceShape shape) throws Exception {
        assertThat(twoCopies(once + "/pay/" + shape, ""))
                .containsExactly("returned Optional[1]", "returned Optional.empty");

        assertThat(scene.notes("body")).hasSize(1);
        assertThat(fleet.database().total(scene.id())).isOne();
    }

    @ParameterizedTest
    @EnumSource
    void aCheckedExceptionRollsBackAndTheWaitingCopyTakesOver(OnceShape shape) throws Exception {
        String pay = once + "/pay/" + shape;

        assertThat(twoCopies(pay, "?declined=true"))
                .containsExactly("threw java.io.IOException: declined", "returned Optional[1]");

        assertThat(nodes.first().call(pay)).isEqualTo("returned Optional.empty");
        assertThat(fleet.database().total(scene.id())).isOne();
    }

    @Test
    void aMethodWithNoTransactionRunsUntilItHasWorked() throws Exception {
        assertThat(nodes.first().call(once + "/mail?declined=true")).isEqualTo("threw java.io.IOException: declined");

        assertThat(nodes.rush(once + "/mail"))
                .containsOnly("returned Optional[sent]", "returned Optional.empty")
                .containsOnlyOnce("returned Optional[sent]");
        assertThat(scene.notes("body")).hasSize(2);
    }

    @Test
    void aRepeatingTimerOutlivesFailedBodiesAndCommitsAndThenRunsOnce() throws Exception {
        Scene billing = fleet.scene("billing");
        billing.await("attempt 7");

        for (Deployment app : List.of(nodes.first(), nodes.second())) {
            String fired = "fired on " + app.node().name();
            int before = billing.notes(fired).size();
            await("two more firings").until(() -> billing.notes(fired).size() >= before + 2);
        }

        assertThat(billing.notes("attempt")).endsWith("attempt 7").containsOnlyOnce("attempt 7");
        assertThat(fleet.database().total("billing")).isOne();
    }

    @Test
    @EnabledIfSystemProperty(
            named = "lab.server",
            matches = "payara.",
            disabledReason = "Only Payara needs no setup for an adapter")
    void aMessageDrivenBeanHandlesAMessageOnceAfterADeliveryThatFailed() throws Exception {
        Archive adapter = new Archive("mailbox.rar").nested("", new Archive("mailbox.jar").packages("mailbox"));
        Archive war = Wars.withJpa("consumer", fleet.redis(), fleet.database())
                .config("cdilock.max-wait=1m", Wars.LONG_GRACE);
        String deliver = "deliver/" + scene.id();
        try (Deployment unused = fleet.spare().deploy(adapter);
                Deployment app = fleet.spare().deploy(war)) {
            assertThat(app.call(deliver + "?declined=true")).contains("threw", "java.io.IOException: declined");

            assertThat(new Pair(app, app).rush(deliver)).containsOnly("returned acknowledged");
        }

        assertThat(scene.notes("body")).hasSize(2);
        assertThat(fleet.database().total(scene.id())).isOne();
    }

    /** Returns both replies. The second copy waits while the first, which alone has the query, is in its body. */
    private List<String> twoCopies(String path, String query) throws IOException {
        scene.pauseAt("body");
        CompletableFuture<Reply> first = nodes.first().start(path + query);
        scene.await("body", first);
        CompletableFuture<Reply> second = nodes.second().start(path);
        await("the second copy waits")
                .until(() -> second.isDone() || fleet.outsider().isAwaited("payment:" + scene.id()));
        scene.resume("body");
        return List.of(first.join().body(), second.join().body());
    }
}
