package dev.cdilock.lab.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.LockBusyException;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Outsider;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.containers.harness.Scene;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the caller of a locked method gets, with Redis up. */
@ExtendWith(OnServers.class)
class CallsIT {
    private final Deployment app;
    private final Scene scene;
    private final Outsider outsider;
    private final String lock;
    private final String item;

    CallsIT(Fleet fleet, Scene scene) throws IOException {
        this.app = fleet.first();
        this.scene = scene;
        this.outsider = fleet.outsider();
        this.lock = "item:" + scene.id();
        this.item = "items/" + scene.id();
    }

    @Test
    void aNullPartIsAnErrorThatNamesItAndTheBodyDoesNotRun() throws Exception {
        assertThat(app.call(item + "/null-part")).startsWith("threw ").contains("basket.owner", "null");
        assertThat(scene.notes("body")).isEmpty();
    }

    @Test
    void anEmptyCollectionIsAnErrorThatNamesItAndTheBodyDoesNotRun() throws Exception {
        assertThat(app.call(item + "/several")).startsWith("threw ").contains("basket.itemIds", "empty");
        assertThat(scene.notes("body")).isEmpty();
    }

    @Test
    void aCollectionLocksEachElement() throws Exception {
        scene.pauseAt("body");
        CompletableFuture<Reply> call = app.start(item + "/several?item=" + scene.id() + "a&item=" + scene.id() + "b");
        scene.await("body", call);

        assertThat(List.of(lock + "a", lock + "b")).allMatch(outsider::isKeptOutOf);
        scene.resume("body");

        assertThat(call.join().body()).isEqualTo("returned done");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theBodysExceptionWinsOverALostLease(boolean checked) throws Exception {
        scene.pauseAt("body");
        CompletableFuture<Reply> call = app.start(item + "/fail?checked=" + checked);
        scene.await("body", call);

        outsider.takeAway(lock);
        scene.resume("body");

        assertThat(call.join().body()).isEqualTo("same exception: true");
    }

    @Test
    void busyReachesAnEjbsCallerAsItselfAndMarksItsTransaction() throws Exception {
        String busy = "threw " + LockBusyException.class.getName();
        try (HeldLease ignored = outsider.hold(lock)) {
            assertThat(app.call(item + "/ejb")).startsWith(busy).contains(lock, Outsider.NAME);
            assertThat(app.call(item + "/ejb-in-transaction")).startsWith(busy).endsWith("rollback only: true");
        }
        assertThat(scene.notes("body")).isEmpty();
    }

    @Test
    void locksAndTheInspectorAreInjectableAndFollowMicroProfileConfig() {
        assertThat(app.call(item + "/programmatic")).isEqualTo(app.node().name() + " true");
    }
}
