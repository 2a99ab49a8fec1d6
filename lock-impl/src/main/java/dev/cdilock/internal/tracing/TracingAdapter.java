package dev.cdilock.internal.tracing;

import dev.cdilock.LockListener;
import dev.cdilock.internal.monitor.Adapter;
import io.opentelemetry.api.trace.Tracer;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Reports to the container's tracer, if it has one. */
@Singleton
public final class TracingAdapter implements Adapter {
    private final Instance<Tracer> tracer;

    @Inject
    TracingAdapter(Instance<Tracer> tracer) {
        this.tracer = tracer;
    }

    @Override
    public Optional<LockListener> listener() {
        return tracer.isResolvable() ? Optional.of(new WaitSpans(tracer.get())) : Optional.empty();
    }
}
