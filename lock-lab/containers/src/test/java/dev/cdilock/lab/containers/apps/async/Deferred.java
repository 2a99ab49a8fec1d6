package dev.cdilock.lab.containers.apps.async;

import dev.cdilock.Locked;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.Asynchronous;
import jakarta.enterprise.concurrent.ManagedExecutorService;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Methods whose work goes on after they return: "body" is in the method, "stage" in work that it leaves pending. */
@ApplicationScoped
public class Deferred {
    @Resource
    ManagedExecutorService executor;

    @Locked(value = "async:{id}", maxWait = "0")
    public CompletionStage<String> plain(String id) {
        return begin(id);
    }

    @Asynchronous
    @Locked(value = "async:{id}", maxWait = "0")
    public CompletableFuture<String> jakarta(String id) {
        return begin(id);
    }

    /** The usual way to write one: the body completes the caller's own future. */
    @Asynchronous
    @Locked(value = "async:{id}", maxWait = "0")
    public CompletableFuture<String> jakartaWithResult(String id) {
        Stage.reach(id, "body");
        return Asynchronous.Result.complete("done");
    }

    @org.eclipse.microprofile.faulttolerance.Asynchronous
    @Locked(value = "async:{id}", maxWait = "0")
    public CompletionStage<String> microProfile(String id) {
        return begin(id);
    }

    private CompletableFuture<String> begin(String id) {
        Stage.reach(id, "body");
        CompletableFuture<String> result = new CompletableFuture<>();
        executor.execute(() -> {
            Stage.reach(id, "stage");
            result.complete("done");
        });
        return result;
    }
}
