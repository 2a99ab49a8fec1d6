package dev.cdilock.internal.monitor;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.eclipse.microprofile.metrics.Counter;
import org.eclipse.microprofile.metrics.Metadata;
import org.eclipse.microprofile.metrics.MetricID;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.eclipse.microprofile.metrics.Tag;
import org.eclipse.microprofile.metrics.Timer;

/** Produces a registry that keeps what it is told. The container tests scrape a real one. */
@Singleton
class RecordingRegistry {
    final Map<MetricID, Supplier<?>> meters = new ConcurrentHashMap<>();
    private final Set<MetricID> counters = ConcurrentHashMap.newKeySet();

    /** Returns the counters and gauges under the names that a server gives Prometheus. */
    Map<String, Long> scrape() {
        Map<String, Long> series = new TreeMap<>();
        meters.forEach((id, meter) -> {
            if (meter.get() instanceof Long value) {
                String name = id.getName().replace('.', '_') + (counters.contains(id) ? "_total" : "");
                series.put(name + "{" + id.getTagsAsString() + "}", value);
            }
        });
        return series;
    }

    /** Returns a counter's or a gauge's number, or a timer's durations. */
    Object read(String name, Tag... tags) {
        return meters.get(new MetricID(name, tags)).get();
    }

    @Produces
    MetricRegistry registry() {
        return proxy(MetricRegistry.class, (self, method, arguments) -> switch (method.getName()) {
            case "counter" -> counter(id(arguments));
            case "timer" -> timer(id(arguments));
            case "gauge" -> meters.put(id(arguments), (Supplier<?>) arguments[1]);
            case "remove" -> meters.remove((MetricID) arguments[0]) != null;
            default -> throw new UnsupportedOperationException(method.getName());
        });
    }

    private Counter counter(MetricID id) {
        AtomicLong count = new AtomicLong();
        counters.add(id);
        meters.put(id, count::get);
        return proxy(Counter.class, (self, inc, none) -> count.incrementAndGet());
    }

    private Timer timer(MetricID id) {
        List<Duration> durations = new CopyOnWriteArrayList<>();
        meters.put(id, () -> durations);
        return proxy(Timer.class, (self, update, arguments) -> durations.add((Duration) arguments[0]));
    }

    private static MetricID id(Object[] arguments) {
        return new MetricID(((Metadata) arguments[0]).getName(), (Tag[]) arguments[arguments.length - 1]);
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
