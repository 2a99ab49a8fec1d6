package dev.cdilock.lab.containers;

import static dev.cdilock.lab.containers.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.Locked;
import dev.cdilock.lab.containers.harness.Archive;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.Node;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Quarkus;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.containers.harness.Scene;
import dev.cdilock.lab.containers.harness.Wars;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("wide")
@Order(Integer.MAX_VALUE)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@ExtendWith(OnServers.class)
class ShutdownIT {
    private static final List<String> ROWS = List.of("-bean", "-bean-audit", "-ejb", "-ejb-audit", "-leader-audit");

    private final Fleet fleet;
    private final Scene scene;
    private final String lock;
    private final String item;

    ShutdownIT(Fleet fleet, Scene scene) {
        this.fleet = fleet;
        this.scene = scene;
        this.lock = "item:" + scene.id();
        this.item = "items/" + scene.id();
    }

    @Test
    @Tag("long")
    void twentyRedeploysLeaveNoThreadConnectionOrClassLoader() throws Exception {
        Node node = fleet.spare();
        long loadersBefore = node.timesLoaded(Locked.class);
        try (RedisServer redis = RedisServer.start()) {
            for (int round = 0; round < 20; round++) {
                Archive war =
                        round % 2 == 0 ? Wars.withPool("again", redis, "items") : Wars.withUrl("again", redis, "items");
                try (Deployment app = node.deploy(war)) {
                    assertThat(app.call(item + "/use")).isEqualTo("returned done");
                }
            }

            assertThat(node.libraryThreads()).isEmpty();
            await("only this test's connection is left")
                    .untilAsserted(() -> assertThat(
                                    redis.command("CLIENT", "LIST").toString().lines())
                            .hasSize(1));
            // A server's idle threads keep its last few applications reachable, with or without the library.
            assertThat(node.timesLoaded(Locked.class) - loadersBefore).isLessThan(5);
        }
    }

    @Test
    void undeployFailsWaitersAndDoesNotReleaseUnderABodyThatOutlastsTheWait() throws Exception {
        try (Deployment app = withAHolderAndAWaiter()) {
            app.startUndeploying();

            assertThatTheWaiterFailsAndTheLockStays();
            scene.await("lost");
            assertThat(fleet.outsider().isKeptOutOf(lock)).isTrue();
            scene.resume("body");
            // An undeployed application can load no more classes, so the server's error may come before the library's.
            assertThat(scene.await("holder")).startsWith("holder threw ");
        }

        assertThat(fleet.spare().libraryThreads()).isEmpty();
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void sigtermFailsWaitersAndDoesNotReleaseUnderABodyThatOutlastsTheWait() throws Exception {
        Node node = withAHolderAndAWaiter().node();

        node.terminate();

        assertThatTheWaiterFailsAndTheLockStays();
        await("the server ends").until(() -> !node.isAlive());
        assertThat(fleet.outsider().isKeptOutOf(lock)).as("left to expire").isTrue();
    }

    @Test
    void undeployLetsBodiesAndALeaderCommitAndFreesTheirNames() throws Exception {
        try (Deployment app = withBodiesALeaderAndAWaiter(fleet.spare())) {
            app.startUndeploying();

            assertThatAllButTheWaiterFinish();
        }

        assertThatTheApplicationsObserversTookLocks();
        assertThat(fleet.spare().libraryThreads()).isEmpty();
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void sigtermLetsBodiesAndALeaderCommitAndFreesTheirNames() throws Exception {
        Node node = withBodiesALeaderAndAWaiter(fleet.expendable()).node();

        node.terminate();

        assertThatAllButTheWaiterFinish();
        await("the server ends").until(() -> !node.isAlive());
        assertThatTheApplicationsObserversTookLocks();
    }

    /** The long lease keeps an expiry from passing for a release. The leader has its own. */
    private Deployment withBodiesALeaderAndAWaiter(Node node) throws Exception {
        for (String row : ROWS) {
            fleet.database().createCounter(scene.id() + row);
        }
        Deployment app = node.deploy(Wars.withJpa("shift", fleet.redis(), fleet.database())
                .config("cdilock.lease=10m", "cdilock.shutdown-wait=1m", Wars.LONG_GRACE));
        String shift = "shift/" + scene.id();
        scene.pauseAt("body");
        scene.pauseAt("hands over");
        var unused = List.of(app.start(shift + "/bean"), app.start(shift + "/ejb"));
        await("both bodies run").until(() -> scene.notes("body").size() == 2);
        app.call(shift + "/lead");
        scene.await("leads");
        scene.await("asks", app.start(shift + "/wait"));
        return app;
    }

    private void assertThatAllButTheWaiterFinish() throws Exception {
        String id = scene.id();
        assertThat(scene.await("waiter")).contains("threw dev.cdilock.Lock", "shutting down");
        scene.await("hands over");
        await("the leader outlasts its lease of 1.5 s")
                .during(Duration.ofSeconds(4))
                .failFast("the next leader overlaps", () -> !fleet.outsider().isKeptOutOf("leader:" + id))
                .until(() -> true);

        scene.resume("body");
        assertThat(List.of(scene.await("bean"), scene.await("ejb")))
                .containsExactly("bean returned 1", "ejb returned 1");
        for (String row : List.of("-bean", "-ejb")) {
            fleet.outsider().awaitReleased("work:" + id + row);
            fleet.outsider().awaitReleased("audit:" + id + row);
        }

        scene.resume("hands over");
        assertThat(scene.await("leader")).isEqualTo("leader returned 1 true");
        fleet.outsider().awaitReleased("leader:" + id);
        for (String row : ROWS) {
            assertThat(fleet.database().total(id + row)).as(row).isOne();
        }
    }

    /** On Quarkus the node has stopped by {@code BeforeDestroyed}. */
    private void assertThatTheApplicationsObserversTookLocks() throws IOException {
        assertThat(scene.notes(fleet.server() instanceof Quarkus ? "closing Shutdown" : "closing"))
                .isNotEmpty()
                .allMatch(note -> note.endsWith(" returned locked"));
    }

    /** The long lease keeps an expiry from passing for a release. The body outlasts the stop's wait. */
    private Deployment withAHolderAndAWaiter() throws IOException {
        Deployment app = fleet.spare()
                .deploy(Wars.withPool("stopping", fleet.redis(), "items")
                        .config("cdilock.lease=10m", "cdilock.shutdown-wait=1s"));
        scene.pauseAt("body");
        scene.await("body", app.start(item + "/use"));
        CompletableFuture<Reply> waiter = app.start(item + "/when-free");
        await("the waiter has asked")
                .until(() -> waiter.isDone() || scene.notes("asked").size() == 2);
        assertThat(waiter).isNotDone();
        return app;
    }

    private void assertThatTheWaiterFailsAndTheLockStays() throws IOException {
        assertThat(scene.await("waiter")).startsWith("waiter threw dev.cdilock.Lock");
        assertThat(fleet.outsider().isKeptOutOf(lock)).isTrue();
    }
}
