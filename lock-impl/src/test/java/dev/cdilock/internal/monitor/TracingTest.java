package dev.cdilock.internal.monitor;

import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.cdilock.HeldLease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.internal.engine.Options;
import dev.cdilock.testkit.RedisServer;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TracingTest {
    private static final Options ORDER =
            Options.DEFAULTS.origin("account:{iban}", "Bank#pay").maxWait(Duration.ofMillis(50));

    @AutoClose
    private final RedisServer redis = RedisServer.start();

    @Test
    void eachWaitIsAChildOfItsOwnCallerThoughAnotherThreadEndsIt() {
        try (WatchedNode app = new WatchedNode(redis.uri(), Telemetry.class)) {
            Telemetry telemetry = app.bean(Telemetry.class);
            HeldLease holder = app.locks.named("a").acquire();
            telemetry.spans.reset();
            List<String> callers = new ArrayList<>();
            List<CompletableFuture<HeldLease>> waiters = new ArrayList<>();
            for (int i = 0; i < 2; i++) {
                Span request = telemetry.tracer.spanBuilder("request").startSpan();
                callers.add(request.getSpanContext().getSpanId());
                try (Scope unused = request.makeCurrent()) {
                    waiters.add(app.locks.named("a").acquireAsync().toCompletableFuture());
                    assertThat(Span.current()).isSameAs(request);
                }
            }
            assertThat(telemetry.spans.getFinishedSpanItems()).isEmpty();

            holder.close();
            waiters.forEach(waiter -> waiter.join().close());

            assertThat(telemetry.spans.getFinishedSpanItems())
                    .allMatch(span -> span.getName().equals("cdilock wait"))
                    .extracting(SpanData::getParentSpanId)
                    .isEqualTo(callers);
        }
    }

    @Test
    void aSpanHasTheTemplateAndTheOutcomeButNeverTheName() {
        try (WatchedNode app = new WatchedNode(redis.uri(), Telemetry.class)) {
            List<String> names = List.of("account:DE-secret");
            HeldLease holder = app.locks
                    .named(names.get(0))
                    .acquireAsync()
                    .toCompletableFuture()
                    .join();
            assertThatThrownBy(() -> app.node.engine().acquire(names, ORDER)).isInstanceOf(LockBusyException.class);
            holder.close();
            redis.kill();
            assertThatThrownBy(() -> app.node.engine().acquire(names, ORDER))
                    .isInstanceOf(LockUnavailableException.class);

            List<SpanData> spans = app.bean(Telemetry.class).spans.getFinishedSpanItems();
            assertThat(spans)
                    .extracting(
                            span -> span.getAttributes().get(stringKey("cdilock.template")),
                            span -> span.getAttributes().get(stringKey("cdilock.outcome")),
                            span -> span.getStatus().getStatusCode())
                    .containsExactly(
                            tuple("programmatic", "granted", StatusCode.UNSET),
                            tuple("account:{iban}", "busy", StatusCode.UNSET),
                            tuple("account:{iban}", "unavailable", StatusCode.ERROR));
            assertThat(spans.toString()).contains("account:{iban}").doesNotContain("secret");
        }
    }

    @Singleton
    static class Telemetry {
        final InMemorySpanExporter spans = InMemorySpanExporter.create();

        @Produces
        final Tracer tracer = SdkTracerProvider.builder()
                .addSpanProcessor(SimpleSpanProcessor.create(spans))
                .build()
                .get("test");
    }
}
