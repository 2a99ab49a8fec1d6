package dev.cdilock.internal.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.Locked;
import dev.cdilock.internal.cdi.App;
import dev.cdilock.internal.cdi.boot.DeploymentSource;
import dev.cdilock.testkit.LockTestExtension;
import io.opentelemetry.api.common.AttributeKey;
import java.util.List;
import org.eclipse.microprofile.metrics.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FirstSeriesTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    /** No extension is shown it, like a JAX-RS resource with no scope. */
    public static class Unannounced {
        @Locked("late:{id}")
        public void call(String id) {}
    }

    @Test
    void everyTemplateHasItsSeriesAtZeroBeforeAnyCall() {
        try (App app = App.on(redis, Kitchen.class, RecordingRegistry.class, OpenTelemetryMetricsTest.Sdk.class)) {
            app.get(DeploymentSource.class).deployment().plans().addIfUnseen(Unannounced.class);
            RecordingRegistry registry = app.get(RecordingRegistry.class);
            var exported = app.get(OpenTelemetryMetricsTest.Sdk.class).collect();
            List<String> templates =
                    List.of("dish:{id}", "nightly", "payment:{id}", "late:{id}", "programmatic", "lead()");

            assertThat(registry.meters.keySet())
                    .extracting(id -> id.getTags().get("template"))
                    .hasSameElementsAs(templates);
            for (String template : templates) {
                Tag tag = new Tag("template", template);
                assertThat(List.of(
                                registry.read("cdilock.outcomes", tag, new Tag("outcome", "lost")),
                                registry.read("cdilock.outcomes", tag, new Tag("outcome", "unavailable")),
                                registry.read("cdilock.skips", tag, new Tag("outcome", "unavailable")),
                                registry.read("cdilock.waiting", tag)))
                        .containsOnly(0L);
            }
            for (String metric : List.of("cdilock.outcomes", "cdilock.skips", "cdilock.waiting")) {
                assertThat(exported).containsKey(metric);
                assertThat(exported.get(metric).getData().getPoints().stream()
                                .map(point -> point.getAttributes().get(AttributeKey.stringKey("template"))))
                        .hasSameElementsAs(templates);
            }
        }
    }
}
