package dev.cdilock.internal.metrics;

import dev.cdilock.LockListener;
import dev.cdilock.internal.monitor.Adapter;
import dev.cdilock.internal.monitor.Outcome;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reports the metrics to one back end. Each subclass is a bean, and names one API. */
public abstract class MetricsAdapter implements Adapter {
    private volatile @Nullable LockMetrics metrics;

    /** Empty if the container has the API but no bean to report to. */
    protected abstract Optional<Meters> meters();

    @Override
    public Optional<LockListener> listener() {
        metrics = meters().map(LockMetrics::new).orElse(null);
        return Optional.ofNullable(metrics);
    }

    @Override
    public void expect(String template) {
        LockMetrics registered = metrics;
        if (registered != null) {
            registered.expect(template);
        }
    }

    @Override
    public void skipped(String template, Outcome outcome) {
        LockMetrics registered = metrics;
        if (registered != null) {
            registered.skipped(template, outcome);
        }
    }

    @Override
    public void stopped() {
        LockMetrics registered = metrics;
        if (registered != null) {
            registered.remove();
        }
    }
}
