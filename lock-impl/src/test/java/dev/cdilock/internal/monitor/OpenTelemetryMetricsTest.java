package dev.cdilock.internal.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.testkit.RedisServer;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.data.HistogramPointData;
import io.opentelemetry.sdk.metrics.data.LongPointData;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.stream.Collectors;
import org.eclipse.microprofile.metrics.MetricID;
import org.eclipse.microprofile.metrics.Tag;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OpenTelemetryMetricsTest {
    @AutoClose
    private final RedisServer redis = RedisServer.start();

    @Singleton
    static class Sdk {
        final InMemoryMetricReader reader = InMemoryMetricReader.create();

        @Produces
        Meter meter() {
            return SdkMeterProvider.builder()
                    .registerMetricReader(reader)
                    .build()
                    .get("shop");
        }

        Map<String, MetricData> collect() {
            return reader.collectAllMetrics().stream().collect(Collectors.toMap(MetricData::getName, data -> data));
        }
    }

    @Test
    void aMeterGetsTheSameMetricsAsARegistryAndEachCountsACallOnce() {
        try (WatchedNode app = new WatchedNode(redis.uri(), Sdk.class, RecordingRegistry.class);
                HeldLease ignored = app.locks.named("dish:1").acquire()) {
            app.locks.named("dish:2").acquire().close();
            Map<String, MetricData> metrics = app.bean(Sdk.class).collect();
            RecordingRegistry registry = app.bean(RecordingRegistry.class);

            assertThat(metrics.keySet())
                    .hasSameElementsAs(registry.meters.keySet().stream()
                            .map(MetricID::getName)
                            .toList());
            assertThat(metrics.get("cdilock.outcomes").getLongSumData().getPoints().stream()
                            .filter(OpenTelemetryMetricsTest::isProgrammatic)
                            .collect(Collectors.toMap(
                                    point -> point.getAttributes().get(AttributeKey.stringKey("outcome")),
                                    LongPointData::getValue)))
                    .containsEntry("granted", 2L)
                    .containsEntry("lost", 0L);
            assertThat(registry.read(
                            "cdilock.outcomes", new Tag("template", "programmatic"), new Tag("outcome", "granted")))
                    .isEqualTo(2L);
            assertThat(metrics.get("cdilock.held").getLongGaugeData().getPoints())
                    .filteredOn(OpenTelemetryMetricsTest::isProgrammatic)
                    .extracting(LongPointData::getValue)
                    .containsExactly(1L);
        }
    }

    private static boolean isProgrammatic(LongPointData point) {
        return "programmatic".equals(point.getAttributes().get(AttributeKey.stringKey("template")));
    }

    @Test
    void timesAreInSecondsWithBucketsThatTellMillisecondsApart() {
        try (WatchedNode app = new WatchedNode(redis.uri(), Sdk.class)) {
            long start = System.nanoTime();
            app.locks.named("dish:1").acquire().close();
            double elapsed = (System.nanoTime() - start) / 1e9;

            MetricData waits = app.bean(Sdk.class).collect().get("cdilock.wait");
            HistogramPointData point =
                    waits.getHistogramData().getPoints().iterator().next();
            assertThat(waits.getUnit()).isEqualTo("s");
            assertThat(point.getCount()).isEqualTo(1);
            assertThat(point.getSum()).isPositive().isLessThanOrEqualTo(elapsed);
            assertThat(point.getBoundaries()).startsWith(0.001, 0.005);
        }
    }

    @Test
    void shutdownRemovesTheGauges() {
        Sdk sdk;
        try (WatchedNode app = new WatchedNode(redis.uri(), Sdk.class)) {
            sdk = app.bean(Sdk.class);
            app.locks.named("dish:1").acquire().close();
            assertThat(sdk.collect()).containsKeys("cdilock.held", "cdilock.waiting");
        }
        assertThat(sdk.collect()).doesNotContainKeys("cdilock.held", "cdilock.waiting");
    }
}
