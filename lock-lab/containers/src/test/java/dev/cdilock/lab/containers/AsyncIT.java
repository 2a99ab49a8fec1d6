package dev.cdilock.lab.containers;

import static dev.cdilock.lab.containers.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockLostException;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Outsider;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.containers.harness.Scene;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(OnServers.class)
class AsyncIT {
    private final Deployment app;
    private final Scene scene;
    private final Outsider outsider;
    private final String lock;
    private final String async;

    AsyncIT(Fleet fleet, Scene scene) throws IOException {
        this.app = fleet.first();
        this.scene = scene;
        this.outsider = fleet.outsider();
        this.lock = "async:" + scene.id();
        this.async = "async/" + scene.id();
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "jakarta", "microprofile"})
    void aPendingStageKeepsOutEvenTheThreadThatCalled(String kind) throws Exception {
        scene.pauseAt("stage");
        scene.pauseAt("between");
        CompletableFuture<Reply> call = app.start(async + "/twice/" + kind);
        scene.await("stage", call);

        scene.resume("between");
        assertThat(scene.await("second", call)).contains(LockBusyException.class.getName());
        assertThat(outsider.isKeptOutOf(lock)).isTrue();
        scene.resume("stage");

        // With or without a lock, these servers cancel the caller's future if a Jakarta method returns a pending one.
        boolean cancelled = kind.equals("jakarta");
        assertThat(call.join().body())
                .startsWith(cancelled ? "threw " + CancellationException.class.getName() : "returned done");
        assertThat(scene.notes("body")).hasSize(1);
        outsider.awaitReleased(lock);
    }

    @ParameterizedTest
    @ValueSource(strings = {"jakarta-result", "microprofile", "ejb"})
    void aBodyOnAnotherThreadRunsUnderTheLock(String kind) throws Exception {
        scene.pauseAt("body");
        CompletableFuture<Reply> call = app.start(async + "/once/" + kind);
        scene.await("body", call);

        await("still held").during(Duration.ofMillis(200)).until(() -> outsider.isKeptOutOf(lock));
        scene.resume("body");

        assertThat(call.join().body()).isEqualTo("returned done");
        outsider.awaitReleased(lock);
    }

    @ParameterizedTest
    @CsvSource({"plain, stage", "microprofile, stage", "jakarta-result, body", "ejb, body"})
    void aLostLeaseFailsTheCallersFuture(String kind, String point) throws Exception {
        scene.pauseAt(point);
        CompletableFuture<Reply> call = app.start(async + "/once/" + kind);
        scene.await(point, call);

        outsider.takeAway(lock);
        scene.await("event");
        scene.resume(point);

        assertThat(call.join().body()).startsWith("threw ").contains(LockLostException.class.getName());
    }
}
