package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockLostException;
import dev.cdilock.Locked;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.enterprise.concurrent.Asynchronous;
import jakarta.enterprise.context.ApplicationScoped;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AsyncTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    private static App app;
    private static Service service;

    private final CompletableFuture<String> work = new CompletableFuture<>();

    @ApplicationScoped
    public static class Service {
        @Locked(value = "name", maxWait = "0")
        public CompletableFuture<String> future(Supplier<CompletableFuture<String>> body) {
            return body.get();
        }

        @Locked(value = "name", maxWait = "0")
        public CompletionStage<String> stage(Supplier<CompletionStage<String>> body) {
            return body.get();
        }

        /** No container acts on the annotation here: a test sets the thread's future as a container would. */
        @Asynchronous
        @Locked(value = "name", maxWait = "0")
        public CompletableFuture<String> managed(Runnable body) {
            CompletableFuture<String> result = Asynchronous.Result.complete("done");
            body.run();
            return result;
        }
    }

    @BeforeAll
    static void start() {
        app = App.on(redis, Service.class);
        service = app.get(Service.class);
    }

    @AfterEach
    void nothingIsLeftHeld() {
        Asynchronous.Result.setFuture(null);
        assertThat(app.held()).isEmpty();
    }

    @AfterAll
    static void stop() {
        app.close();
    }

    @Test
    void aPendingStageKeepsOutEvenTheThreadThatStartedIt() {
        CompletableFuture<String> result = service.future(() -> work);
        assertThatThrownBy(app.locks()::current).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> service.future(() -> work)).isInstanceOf(LockBusyException.class);
        work.complete("done");
        assertThat(result).isCompletedWithValue("done");
    }

    @Test
    void theCallersStageCompletesAfterTheRelease() {
        CompletionStage<List<String>> heldAtCompletion =
                service.stage(work::minimalCompletionStage).thenApply(value -> app.held());
        assertThat(app.held()).containsExactly("name");
        work.complete("done");
        assertThat(heldAtCompletion).isCompletedWithValue(List.of());
    }

    @Test
    void aStageThatIsCompleteOrNullReleasesOnReturn() {
        assertThat(service.future(() -> CompletableFuture.completedFuture("done")))
                .isCompletedWithValue("done");
        assertThat(service.future(() -> null)).isNull();
    }

    @Test
    void aBodyThatThrowsReleases() {
        assertThatThrownBy(() -> service.stage(() -> {
                    throw new ArithmeticException();
                }))
                .isInstanceOf(ArithmeticException.class);
    }

    @Test
    void aLossFailsTheCallersStage() {
        CompletableFuture<String> result = service.future(() -> work);
        redis.loseLease("name");
        work.complete("done");
        assertThatThrownBy(() -> result.getNow(null)).hasCauseInstanceOf(LockLostException.class);
    }

    @Test
    void aLossGoesUnderTheStagesOwnFailure() {
        IOException failure = new IOException();
        CompletableFuture<String> result = service.future(() -> work.thenApply(String::trim));
        redis.loseLease("name");
        work.completeExceptionally(failure);
        assertThatThrownBy(() -> result.getNow(null)).cause().isSameAs(failure);
        assertThat(failure.getSuppressed()).singleElement().isInstanceOf(LockLostException.class);
    }

    @Test
    void cancellingTheCallersFutureDoesNotReleaseUnderTheWork() {
        service.future(() -> work).cancel(true);
        assertThat(work).isNotDone();
        assertThat(app.held()).containsExactly("name");
        work.complete("done");
    }

    @Test
    void theContainersFutureCompletesAfterTheReleaseThoughTheBodyCompletesItSooner() {
        Asynchronous.Result.setFuture(work);
        CompletableFuture<List<String>> heldAtCompletion = work.thenApply(value -> app.held());
        assertThat(service.managed(() -> {})).isSameAs(work).isCompletedWithValue("done");
        assertThat(heldAtCompletion).isCompletedWithValue(List.of());
        assertThat(Asynchronous.Result.getFuture()).isSameAs(work);
    }

    @Test
    void theContainersFutureReportsALoss() {
        Asynchronous.Result.setFuture(work);
        assertThat(service.managed(() -> redis.loseLease("name"))).isSameAs(work);
        assertThatThrownBy(() -> work.getNow(null)).hasCauseInstanceOf(LockLostException.class);
    }
}
