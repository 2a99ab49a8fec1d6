package dev.cdilock.lab.release.names;

import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.eclipse.microprofile.metrics.Metadata;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.eclipse.microprofile.metrics.Tag;

/** Plays a server's metrics, tracing and health, and notes what the library shows them. */
@Singleton
class Monitors {
    private final List<String> metrics = new CopyOnWriteArrayList<>();
    private final InMemorySpanExporter spans = InMemorySpanExporter.create();

    @Inject
    @Readiness
    Instance<HealthCheck> readinessChecks;

    @Produces
    MetricRegistry registry() {
        return (MetricRegistry) proxy(MetricRegistry.class, (registry, method, arguments) -> {
            if (method.getName().equals("remove")) {
                return true;
            }
            noteMeter(method.getName(), (Metadata) arguments[0], (Tag[]) arguments[arguments.length - 1]);
            return proxy(method.getReturnType(), (meter, update, values) -> null);
        });
    }

    @Produces
    Tracer tracer() {
        return SdkTracerProvider.builder()
                .addSpanProcessor(SimpleSpanProcessor.create(spans))
                .build()
                .get("shop");
    }

    List<String> metrics() {
        return metrics;
    }

    List<String> spans() {
        List<String> names = new ArrayList<>();
        for (SpanData span : spans.getFinishedSpanItems()) {
            span.getAttributes().forEach((key, value) -> names.add(span.getName() + ": " + pair(key.getKey(), value)));
        }
        return names;
    }

    List<String> health() {
        List<String> names = new ArrayList<>();
        for (HealthCheck check : readinessChecks) {
            HealthCheckResponse response = check.call();
            String name = "readiness " + response.getName();
            names.add(name);
            response.getData().ifPresent(data -> data.keySet().forEach(key -> names.add(name + ": " + key)));
        }
        return names;
    }

    private void noteMeter(String type, Metadata meter, Tag[] tags) {
        for (Tag tag : tags) {
            metrics.add("%s (%s, %s): %s"
                    .formatted(meter.getName(), type, meter.getUnit(), pair(tag.getTagName(), tag.getTagValue())));
        }
    }

    /** A template is the application's word and not the library's, unless there was none. */
    private static String pair(String key, Object value) {
        return key.endsWith("template") && !value.equals("programmatic") ? key : key + "=" + value;
    }

    private static Object proxy(Class<?> type, InvocationHandler handler) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler);
    }
}
