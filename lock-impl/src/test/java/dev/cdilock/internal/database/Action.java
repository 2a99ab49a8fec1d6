package dev.cdilock.internal.database;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A step of a test. */
public interface Action {
    void run() throws Exception;

    /** Runs it on a thread of its own. */
    static CompletableFuture<Void> start(Action action) {
        return start(Duration.ofMinutes(1), action);
    }

    static CompletableFuture<Void> start(Duration limit, Action action) {
        CompletableFuture<Void> result = new CompletableFuture<>();
        new Thread(() -> {
                    try {
                        action.run();
                        result.complete(null);
                    } catch (Throwable failure) {
                        result.completeExceptionally(failure);
                    }
                })
                .start();
        return result.orTimeout(limit.toSeconds(), TimeUnit.SECONDS);
    }
}
