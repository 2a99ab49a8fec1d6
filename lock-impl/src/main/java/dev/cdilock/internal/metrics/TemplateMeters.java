package dev.cdilock.internal.metrics;

import dev.cdilock.internal.monitor.Outcome;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** The meters of one template. All start at zero together, so that a rate shows the first failure too. */
final class TemplateMeters {
    private final Map<Outcome, Runnable> outcomes = new EnumMap<>(Outcome.class);
    private final Map<Outcome, Runnable> skips = new EnumMap<>(Outcome.class);
    private final AtomicLong held = new AtomicLong();
    private final AtomicLong waiting = new AtomicLong();
    private final Consumer<Duration> waits;
    private final Consumer<Duration> holds;

    TemplateMeters(Meters meters, String template) {
        Map<String, String> tags = Map.of("template", template);
        waits = meters.timer(Metric.WAIT, tags);
        holds = meters.timer(Metric.HOLD, tags);
        meters.gauge(Metric.HELD, tags, held::get);
        meters.gauge(Metric.WAITING, tags, waiting::get);
        for (Outcome outcome : EnumSet.complementOf(EnumSet.of(Outcome.DONE))) {
            outcomes.put(
                    outcome, meters.counter(Metric.OUTCOMES, Map.of("template", template, "outcome", outcome.label())));
        }
        for (Outcome outcome : List.of(Outcome.BUSY, Outcome.UNAVAILABLE, Outcome.DONE)) {
            skips.put(outcome, meters.counter(Metric.SKIPS, Map.of("template", template, "outcome", outcome.label())));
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
        waits.accept(waited);
        count(outcome);
    }

    void skipped(Outcome outcome) {
        Objects.requireNonNull(skips.get(outcome)).run();
    }

    void holdEnded(Duration duration) {
        held.decrementAndGet();
        holds.accept(duration);
    }

    @SuppressWarnings("NullAway") // The constructor fills in every outcome.
    void count(Outcome outcome) {
        outcomes.get(outcome).run();
    }
}
