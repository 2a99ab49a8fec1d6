package dev.cdilock.internal.metrics;

import dev.cdilock.LockListener;
import dev.cdilock.internal.monitor.Adapter;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.jspecify.annotations.Nullable;

/** Reports to the application's registry, if the container has one. */
@Singleton
public final class MetricsAdapter implements Adapter {
    private final Instance<MetricRegistry> registry;
    private volatile @Nullable LockMetrics metrics;

    @Inject
    MetricsAdapter(Instance<MetricRegistry> registry) {
        this.registry = registry;
    }

    @Override
    public Optional<LockListener> listener() {
        if (registry.isResolvable()) {
            metrics = new LockMetrics(registry.get());
        }
        return Optional.ofNullable(metrics);
    }

    @Override
    public void stopped() {
        LockMetrics registered = metrics;
        if (registered != null) {
            registered.remove();
        }
    }
}
