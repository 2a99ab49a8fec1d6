package dev.cdilock.lab.containers;

import static dev.cdilock.lab.containers.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.LockLostException;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Outsider;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.containers.harness.Scene;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What only Quarkus has. Each node runs one event loop, so a call that blocked it would stop all others. */
@ExtendWith(OnServers.class)
class QuarkusIT {
    private final Fleet fleet;
    private final Deployment app;
    private final Scene scene;
    private final Outsider outsider;
    private final String lock;
    private final String path;

    QuarkusIT(Fleet fleet, Scene scene) throws IOException {
        this.fleet = fleet;
        this.app = fleet.first();
        this.scene = scene;
        this.outsider = fleet.outsider();
        this.lock = "uni:" + scene.id();
        this.path = "reactive/" + scene.id() + "/";
    }

    @Test
    void aCallOnThisIsLockedEvenFromACallback() {
        assertThat(app.call("own-calls")).isEqualTo("returned true, returned true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"loop", "worker", "stage"})
    void theLockIsHeldUntilTheWorkEndsAndIsReleasedOffTheEventLoop(String route) throws Exception {
        CompletableFuture<Reply> call = pausedAt("work", route);

        await("still held").during(Duration.ofMillis(200)).until(() -> outsider.isKeptOutOf(lock));
        scene.resume("work");

        assertThat(call.join().body()).isEqualTo("returned done on an event loop");
        assertThat(scene.notes("released")).containsExactly("released on another thread");
        assertThat(outsider.isKeptOutOf(lock)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"loop, an event loop", "worker, another thread"})
    void aUniThatWaitsBlocksNoEventLoopAndThenRunsInItsRequest(String route, String thread) throws Exception {
        CompletableFuture<Reply> call;
        try (HeldLease ignored = outsider.hold(lock)) {
            call = app.start(path + route);
            scene.await("asked", call);

            assertThat(app.call(path + "if-free")).isEqualTo("returned Optional.empty on an event loop");
            assertThat(scene.notes("body")).isEmpty();
        }

        assertThat(call.join().body()).startsWith("returned done");
        assertThat(scene.notes("body")).containsExactly("body on " + thread + " for acme, valid: true");
        assertThat(app.call(path + "if-free")).startsWith("returned Optional[done]");
    }

    @Test
    void aRequestOnTheSameEventLoopDoesNotReenterAndGetsA503() throws Exception {
        CompletableFuture<Reply> holder = pausedAt("work", "uncaught");

        assertThat(app.start(path + "uncaught").join().status()).isEqualTo(503);

        scene.resume("work");
        assertThat(holder.join().body()).isEqualTo("done");
        assertThat(scene.notes("body")).hasSize(1);
    }

    @Test
    void eachSubscriptionTakesTheLockAndNoneIsTakenWithoutOne() throws Exception {
        assertThat(app.call(path + "unsubscribed")).isEqualTo("returned true");
        assertThat(scene.notes("")).isEmpty();

        assertThat(app.call(path + "retry")).isEqualTo("threw java.io.IOException: from the body on an event loop");

        assertThat(scene.notes("body with token")).hasSize(2).doesNotHaveDuplicates();
        assertThat(scene.notes("released")).hasSize(2).containsOnly("released on another thread");
    }

    @Test
    void aCancellationEndsAWait() throws Exception {
        try (HeldLease ignored = outsider.hold(lock)) {
            app.call(path + "subscribe");
            scene.await("asked");

            app.call(path + "cancel");

            assertThat(scene.await("refused")).isEqualTo("refused with CancellationException");
        }
        outsider.awaitReleased(lock);
        assertThat(scene.notes("body")).isEmpty();
    }

    @Test
    void aCancellationDoesNotReleaseUnderTheWork() throws Exception {
        scene.pauseAt("work");
        app.call(path + "subscribe");
        scene.await("work");

        app.call(path + "cancel");

        await("still held").during(Duration.ofMillis(300)).until(() -> outsider.isKeptOutOf(lock));
        scene.resume("work");
        outsider.awaitReleased(lock);
        assertThat(scene.notes("emitted")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"loop", "worker"})
    void aLostLeaseFailsTheUni(String route) throws Exception {
        CompletableFuture<Reply> call = pausedAt("work", route);

        outsider.takeAway(lock);
        scene.resume("work");

        assertThat(call.join().body()).startsWith("threw " + LockLostException.class.getName());
    }

    @Test
    void aTransactionalUniIsHeldThroughTheCommit() throws Exception {
        fleet.database().createCounter(scene.id());
        CompletableFuture<Reply> call = pausedAt("flush", "add");

        assertThat(outsider.isKeptOutOf("row:" + scene.id())).isTrue();
        scene.resume("flush");

        assertThat(call.join().body()).startsWith("returned 1");
        outsider.awaitReleased("row:" + scene.id());
    }

    @Test
    void aTransactionalUniThatLosesItsLeaseRollsBack() throws Exception {
        fleet.database().createCounter(scene.id());
        CompletableFuture<Reply> call = pausedAt("body", "add");

        outsider.takeAway("row:" + scene.id());
        scene.await("lost");
        scene.resume("body");

        assertThat(call.join().body()).startsWith("threw ");
        assertThat(fleet.database().total(scene.id())).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "method,     Items#use(String)",
        "stage,      return a Uni",
        "acquire,    acquireAsync()",
        "tryAcquire, acquireAsync()",
        "call,       acquireAsync()",
        "fillOnce,   acquireAsync()",
        "asLock,     acquireAsync()",
        "inspector,  LockInspector"
    })
    void aCallThatWouldBlockAnEventLoopIsRefusedWithTheFix(String how, String hint) throws Exception {
        assertThat(app.call(path + "block/" + how))
                .startsWith("threw io.quarkus.runtime.BlockingOperationNotAllowedException")
                .contains("would block the event loop", "@Blocking", hint);
        assertThat(scene.notes("")).isEmpty();
    }

    @Test
    void anEventLoopMayAcquireAsynchronously() {
        assertThat(app.call(path + "async")).isEqualTo("valid: true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"blocking-job", "uni-job"})
    void aScheduledJobOnTwoNodesRunsOnceAndItsOtherFiringsSucceed(String name) throws Exception {
        Scene job = fleet.scene(name);

        for (Deployment each : new Deployment[] {app, fleet.second()}) {
            await("two firings")
                    .until(() -> job.notes(each.node().name() + " succeeded").size() >= 2);
        }

        assertThat(job.notes("ran")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"added", "replaced"})
    void anExtensionsAnnotationIsTheOneInForce(String method) {
        String route = "retrofit/" + scene.id() + "/";
        try (HeldLease ignored = outsider.hold(method + ":" + scene.id())) {
            assertThat(app.start(route + method).join().status()).isEqualTo(503);
            assertThat(app.call(route + "removed")).isEqualTo("done");
        }
        assertThat(app.call(route + method)).isEqualTo("done");
    }

    private CompletableFuture<Reply> pausedAt(String point, String route) throws IOException {
        scene.pauseAt(point);
        CompletableFuture<Reply> call = app.start(path + route);
        scene.await(point, call);
        return call;
    }
}
