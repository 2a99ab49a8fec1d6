package dev.cdilock.lab.containers.apps.retry;

import dev.cdilock.Locked;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.faulttolerance.Asynchronous;
import org.eclipse.microprofile.faulttolerance.Retry;

/** Every attempt fails. */
@ApplicationScoped
public class Payments {
    @Locked("payment:{id}")
    @Retry(maxRetries = 2, jitter = 0)
    public String pay(String id) {
        Stage.reach(id, "attempt");
        throw new IllegalStateException("declined");
    }

    @Locked("payment:{id}")
    @Retry(maxRetries = 2, jitter = 0)
    @Asynchronous
    public CompletionStage<String> payLater(String id) {
        Stage.reach(id, "attempt");
        return CompletableFuture.failedFuture(new IllegalStateException("declined"));
    }
}
