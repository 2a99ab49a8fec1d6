package dev.cdilock.lab.containers.apps.shift;

import dev.cdilock.Locks;
import dev.cdilock.lab.containers.apps.stage.Outcome;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.BeforeDestroyed;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Shutdown;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/** The application's own observers of the stop, which take a lock. Quarkus's {@code ShutdownEvent} is a {@code Shutdown}. */
@ApplicationScoped
public class Closing {
    @Inject
    Locks locks;

    private volatile String scene = "closing";

    public void reportTo(String id) {
        scene = id;
    }

    void shutdown(@Observes Shutdown event) {
        lock("Shutdown");
        lockOnAnotherThread("Shutdown");
    }

    void beforeDestroyed(@Observes @BeforeDestroyed(ApplicationScoped.class) Object event) {
        lock("BeforeDestroyed");
        lockOnAnotherThread("BeforeDestroyed");
    }

    private void lockOnAnotherThread(String event) {
        CompletableFuture.runAsync(() -> lock(event), task -> new Thread(task).start())
                .join();
    }

    private void lock(String event) {
        Stage.note(
                scene,
                "closing " + event + " "
                        + Outcome.of(() -> locks.named("closing").call(lease -> "locked")));
    }
}
