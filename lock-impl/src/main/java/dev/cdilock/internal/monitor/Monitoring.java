package dev.cdilock.internal.monitor;

import dev.cdilock.LockListener;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.engine.Options;
import dev.cdilock.internal.jmx.JmxRegistration;
import dev.cdilock.internal.node.Node;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that watches one application's node. The extension registers {@link #beanClasses}, starts the node with
 * {@link #listeners}, calls {@link #start}, and calls {@link #close} after it has closed the node.
 *
 * <p>An adapter that fails is logged and left out: locks work without it.
 */
public final class Monitoring implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Monitoring.class.getName());

    /** From a class of each optional API to its adapter; by name, since an adapter does not link without its API. */
    private static final Map<String, String> ADAPTERS = Map.of(
            "org.eclipse.microprofile.metrics.MetricRegistry",
            "dev.cdilock.internal.metrics.MicroProfileMetrics",
            "io.opentelemetry.api.metrics.Meter",
            "dev.cdilock.internal.metrics.OpenTelemetryMetrics",
            "io.opentelemetry.api.trace.Tracer",
            "dev.cdilock.internal.tracing.TracingAdapter",
            "org.eclipse.microprofile.health.Readiness",
            "dev.cdilock.internal.health.RedisReadiness");

    private final LockSettings settings;
    private final List<Adapter> adapters = new ArrayList<>();
    private final List<LockListener> listeners;
    private @Nullable JmxRegistration mbean;

    /** Returns the adapters whose APIs the container has. */
    public static List<Class<?>> beanClasses() {
        return beanClassNames(api -> load(api) != null).stream()
                .<Class<?>>flatMap(adapter -> Stream.ofNullable(load(adapter)))
                .toList();
    }

    /** Like {@link #beanClasses}, for a build whose class path is not the application's. */
    public static List<String> beanClassNames(Predicate<String> hasClass) {
        return ADAPTERS.entrySet().stream()
                .filter(entry -> hasClass.test(entry.getKey()))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** Call it only once the container can create beans. {@code adapterBeans} are those of {@link #beanClasses}. */
    public Monitoring(BeanManager beans, Collection<Bean<?>> adapterBeans, LockSettings settings) {
        this.settings = settings;
        for (Bean<?> bean : adapterBeans) {
            adapters.add((Adapter) beans.getReference(bean, Adapter.class, beans.createCreationalContext(bean)));
        }
        List<LockListener> found = new ArrayList<>();
        for (Adapter adapter : adapters) {
            attempt("start", adapter.getClass(), () -> adapter.listener().ifPresent(found::add));
        }
        LossEvents.ifObserved(beans).ifPresent(found::add);
        listeners = List.copyOf(found);
        expect(Options.PROGRAMMATIC);
        expect(Options.LEADER);
    }

    /** Returns a listener for each thing that is there to report to; there may be none. */
    public List<LockListener> listeners() {
        return listeners;
    }

    /** Starts the template's series at zero. An alert cannot see a rise in a series that was not there before. */
    public void expect(String template) {
        for (Adapter adapter : adapters) {
            attempt("add a template to", adapter.getClass(), () -> adapter.expect(template));
        }
    }

    public synchronized void start(Node node) {
        for (Adapter adapter : adapters) {
            attempt("start", adapter.getClass(), () -> adapter.started(settings, node::reachable, node::refusesWrites));
        }
        if (load("javax.management.MBeanServer") != null) {
            attempt(
                    "start",
                    JmxRegistration.class,
                    () -> mbean = JmxRegistration.register(settings, node.inspector(), node::reachable));
        }
    }

    public void skipped(String template, Outcome outcome) {
        for (Adapter adapter : adapters) {
            attempt("count a skip in", adapter.getClass(), () -> adapter.skipped(template, outcome));
        }
    }

    @Override
    public synchronized void close() {
        if (mbean != null) {
            attempt("stop", JmxRegistration.class, mbean::close);
            mbean = null;
        }
        for (Adapter adapter : adapters) {
            attempt("stop", adapter.getClass(), adapter::stopped);
        }
    }

    private static void attempt(String verb, Class<?> adapter, Runnable step) {
        try {
            step.run();
        } catch (RuntimeException | LinkageError e) {
            LOG.log(Level.WARNING, "Could not " + verb + " " + adapter.getSimpleName() + "; locks are not affected", e);
        }
    }

    private static @Nullable Class<?> load(String name) {
        try {
            return Class.forName(name, false, Monitoring.class.getClassLoader());
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }
}
