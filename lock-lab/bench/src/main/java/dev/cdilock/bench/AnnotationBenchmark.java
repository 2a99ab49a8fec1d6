package dev.cdilock.bench;

import dev.cdilock.HeldLease;
import dev.cdilock.LockSettings;
import dev.cdilock.Locked;
import dev.cdilock.Locks;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.se.SeContainer;
import jakarta.enterprise.inject.se.SeContainerInitializer;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * {@code @Locked} through Weld's proxy and interceptors, against the same lock taken by hand with no bean at all. The
 * difference drowns in the noise of two round trips, so both also run under a lock that the thread already holds.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@SuppressWarnings("NullAway.Init") // JMH calls start() first.
public class AnnotationBenchmark {
    static final String PORT_PROPERTY = "bench.redis.port";

    @Param({"true", "false"})
    public boolean reentered;

    /** Beyond the range of longs that Java keeps boxed. */
    public long dishId = 4_711;

    private SeContainer container;
    private Kitchen kitchen;
    private Locks locks;
    private @Nullable Lock outer;

    @Setup(Level.Trial)
    public void start() {
        container = SeContainerInitializer.newInstance()
                .addBeanClasses(Kitchen.class, Settings.class)
                .initialize();
        kitchen = container.select(Kitchen.class).get();
        locks = container.select(Locks.class).get();
        if (kitchen.tokenOf(locks, dishId) <= 0) {
            throw new IllegalStateException("The annotated method ran without its lock");
        }
    }

    @Setup(Level.Iteration)
    public void enter() {
        if (reentered) {
            outer = locks.named("dish:" + dishId).asLock();
            outer.lock();
        }
    }

    @TearDown(Level.Iteration)
    public void leave() {
        if (outer != null) {
            outer.unlock();
        }
    }

    @TearDown(Level.Trial)
    public void stop() {
        container.close();
    }

    @Benchmark
    public long annotated() {
        return kitchen.order(dishId);
    }

    @Benchmark
    public long programmatic() {
        try (HeldLease unused = locks.named("dish:" + dishId).acquire()) {
            return dishId;
        }
    }

    @ApplicationScoped
    public static class Kitchen {
        @Locked("dish:{dishId}")
        public long order(long dishId) {
            return dishId;
        }

        @Locked("dish:{dishId}")
        public long tokenOf(Locks locks, long dishId) {
            return locks.current().fencingToken("dish:" + dishId);
        }
    }

    @Dependent
    public static class Settings {
        @Produces
        LockSettings settings() {
            int port = Integer.parseInt(System.getProperty(PORT_PROPERTY));
            return LockSettings.defaults().withRedisUrl(Subject.uri(port).toString());
        }
    }
}
