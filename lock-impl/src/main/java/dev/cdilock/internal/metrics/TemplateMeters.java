package dev.cdilock.internal.metrics;

import dev.cdilock.internal.monitor.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.microprofile.metrics.Counter;
import org.eclipse.microprofile.metrics.Metadata;
import org.eclipse.microprofile.metrics.MetricID;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.eclipse.microprofile.metrics.MetricUnits;
import org.eclipse.microprofile.metrics.Tag;
import org.eclipse.microprofile.metrics.Timer;

/** The meters of one template. All start at zero together, so that a rate shows the first failure too. */
final class TemplateMeters {
    private static final Metadata WAIT = describe("wait", MetricUnits.SECONDS, "Time spent asking for a lock");
    private static final Metadata HOLD = describe("hold", MetricUnits.SECONDS, "Time from grant to release");
    private static final Metadata OUTCOMES = describe("outcomes", MetricUnits.NONE, "Ended waits and lost leases");
    private static final Metadata HELD = describe("held", MetricUnits.NONE, "Leases open on this node");
    private static final Metadata WAITING = describe("waiting", MetricUnits.NONE, "Callers waiting on this node");

    private final MetricRegistry registry;
    private final List<MetricID> ids = new ArrayList<>();
    private final Map<Outcome, Counter> outcomes = new EnumMap<>(Outcome.class);
    private final AtomicLong held = new AtomicLong();
    private final AtomicLong waiting = new AtomicLong();
    private final Timer waits;
    private final Timer holds;

    TemplateMeters(MetricRegistry registry, String template) {
        this.registry = registry;
        Tag tag = new Tag("template", template);
        waits = registry.timer(WAIT, tag);
        holds = registry.timer(HOLD, tag);
        registry.gauge(HELD, held::get, tag);
        registry.gauge(WAITING, waiting::get, tag);
        for (Metadata meter : List.of(WAIT, HOLD, HELD, WAITING)) {
            ids.add(new MetricID(meter.getName(), tag));
        }
        for (Outcome outcome : Outcome.values()) {
            Tag outcomeTag = new Tag("outcome", outcome.label());
            outcomes.put(outcome, registry.counter(OUTCOMES, tag, outcomeTag));
            ids.add(new MetricID(OUTCOMES.getName(), tag, outcomeTag));
        }
    }

    void waitBegan() {
        waiting.incrementAndGet();
    }

    void waitEnded(Duration waited, Outcome outcome) {
        waiting.decrementAndGet();
        if (outcome == Outcome.GRANTED) {
            held.incrementAndGet();
        }
        waits.update(waited);
        count(outcome);
    }

    void holdEnded(Duration duration) {
        held.decrementAndGet();
        holds.update(duration);
    }

    @SuppressWarnings("NullAway") // The constructor fills in every outcome.
    void count(Outcome outcome) {
        outcomes.get(outcome).inc();
    }

    void remove() {
        ids.forEach(registry::remove);
    }

    private static Metadata describe(String name, String unit, String description) {
        return Metadata.builder()
                .withName("cdilock." + name)
                .withUnit(unit)
                .withDescription(description)
                .build();
    }
}
