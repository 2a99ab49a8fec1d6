package dev.cdilock.internal.metrics;

import dev.cdilock.LeaseLost;
import dev.cdilock.LockListener;
import dev.cdilock.LockUse;
import dev.cdilock.internal.monitor.Outcome;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** The meters of one template or one block. All start at zero together, so that a rate shows the first failure too. */
final class CallMeters implements LockListener {
    private final Map<Outcome, Runnable> outcomes = new EnumMap<>(Outcome.class);
    private final Map<Outcome, Runnable> skips = new EnumMap<>(Outcome.class);
    private final AtomicLong held = new AtomicLong();
    private final AtomicLong waiting = new AtomicLong();
    private final Consumer<Duration> waits;
    private final Consumer<Duration> holds;

    CallMeters(Meters meters, String name, boolean isBlock) {
        String tag = isBlock ? "block" : "template";
        Map<String, String> tags = Map.of(tag, name);
        waits = meters.timer(isBlock ? Metric.BLOCK_WAIT : Metric.WAIT, tags);
        holds = meters.timer(isBlock ? Metric.BLOCK_HOLD : Metric.HOLD, tags);
        meters.gauge(isBlock ? Metric.BLOCK_HELD : Metric.HELD, tags, held::get);
        meters.gauge(isBlock ? Metric.BLOCK_WAITING : Metric.WAITING, tags, waiting::get);
        Metric ended = isBlock ? Metric.BLOCK_OUTCOMES : Metric.OUTCOMES;
        for (Outcome outcome : EnumSet.complementOf(EnumSet.of(Outcome.DONE))) {
            outcomes.put(outcome, meters.counter(ended, Map.of(tag, name, "outcome", outcome.label())));
        }
        if (!isBlock) {
            for (Outcome outcome : List.of(Outcome.BUSY, Outcome.UNAVAILABLE, Outcome.DONE)) {
                skips.put(outcome, meters.counter(Metric.SKIPS, Map.of(tag, name, "outcome", outcome.label())));
            }
        }
    }

    @Override
    public void waiting(LockUse use) {
        waiting.incrementAndGet();
    }

    @Override
    public void granted(LockUse use, Duration waited) {
        held.incrementAndGet();
        waitEnded(waited, Outcome.GRANTED);
    }

    @Override
    public void refused(LockUse use, Duration waited, RuntimeException reason) {
        waitEnded(waited, Outcome.ofRefusal(reason));
    }

    @Override
    public void released(LockUse use, Duration duration) {
        held.decrementAndGet();
        holds.accept(duration);
    }

    @Override
    public void lost(LeaseLost loss) {
        count(Outcome.LOST);
    }

    void skipped(Outcome outcome) {
        Objects.requireNonNull(skips.get(outcome)).run();
    }

    private void waitEnded(Duration waited, Outcome outcome) {
        waiting.decrementAndGet();
        waits.accept(waited);
        count(outcome);
    }

    private void count(Outcome outcome) {
        Objects.requireNonNull(outcomes.get(outcome)).run();
    }
}
