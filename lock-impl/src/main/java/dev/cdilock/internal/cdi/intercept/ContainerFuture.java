package dev.cdilock.internal.cdi.intercept;

import jakarta.enterprise.concurrent.Asynchronous;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Under Jakarta Concurrency's {@code @Asynchronous}, the body completes the caller's own future through
 * {@link Asynchronous.Result}. The caller would then go on before the commit and the release, and never hear of a loss.
 * So the body is given a stand-in. This is the only class that names that API, so that the others load without it.
 */
record ContainerFuture(CompletableFuture<Object> callers, CompletableFuture<Object> standIn) {
    /** Puts the stand-in in place; null if the container has set no future on this thread. */
    static @Nullable ContainerFuture replace() {
        CompletableFuture<Object> callers;
        try {
            callers = Asynchronous.Result.getFuture();
        } catch (IllegalStateException notSet) {
            return null;
        }
        CompletableFuture<Object> standIn = callers.newIncompleteFuture();
        Asynchronous.Result.setFuture(standIn);
        return new ContainerFuture(callers, standIn);
    }

    void restore() {
        Asynchronous.Result.setFuture(callers);
    }
}
