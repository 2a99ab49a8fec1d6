package dev.cdilock.internal.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.list;
import static org.awaitility.Awaitility.await;

import dev.cdilock.HeldLease;
import dev.cdilock.Leadership;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockLostException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.engine.Options;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.eclipse.microprofile.metrics.Tag;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MetricsTest {
    private static final Options ORDER = Options.DEFAULTS.origin("dish:{id}", "Kitchen#order");
    private static final Tag DISH = new Tag("template", "dish:{id}");
    private static final Tag PROGRAMMATIC = new Tag("template", "programmatic");

    @AutoClose
    private final RedisServer redis = RedisServer.start();

    @Test
    void holdersAndWaitersAreCountedUnderTheirTemplates() {
        try (WatchedNode app = new WatchedNode(redis.uri(), RecordingRegistry.class)) {
            RecordingRegistry registry = app.bean(RecordingRegistry.class);
            HeldLease first = app.node.engine().acquire(List.of("dish:1"), ORDER);
            HeldLease second = app.node.engine().acquire(List.of("dish:2"), ORDER);
            app.node.engine().acquire(List.of("dish:2"), ORDER).close();
            CompletableFuture<HeldLease> waiter =
                    app.locks.named("dish:1").acquireAsync().toCompletableFuture();

            assertThat(registry.read("cdilock.held", DISH)).isEqualTo(2L);
            assertThat(registry.read("cdilock.waiting", DISH)).isEqualTo(0L);
            assertThat(registry.read("cdilock.waiting", PROGRAMMATIC)).isEqualTo(1L);

            second.close();
            first.close();
            waiter.join().close();

            assertThat(registry.read("cdilock.held", DISH)).isEqualTo(0L);
            assertThat(registry.read("cdilock.waiting", PROGRAMMATIC)).isEqualTo(0L);
            assertThat(registry.read("cdilock.outcomes", DISH, outcome("granted")))
                    .isEqualTo(2L);
            assertThat(registry.read("cdilock.hold", DISH))
                    .asInstanceOf(list(Duration.class))
                    .hasSize(2)
                    .allMatch(held -> held.toNanos() > 0);
            assertThat(registry.meters.keySet())
                    .extracting(id ->
                            id.getTags().getOrDefault("template", id.getTags().get("block")))
                    .containsOnly("dish:{id}", "programmatic", "lead()", "acquire()");
        }
    }

    @Test
    void aGaugeShowsWhetherTheNodeLeads() {
        try (WatchedNode app = new WatchedNode(redis.uri(), RecordingRegistry.class)) {
            RecordingRegistry registry = app.bean(RecordingRegistry.class);
            Tag outbox = new Tag("lock", "outbox");
            HeldLease other = app.locks.named("outbox").acquire();
            Leadership leadership = BlockLocks.outsideCdi(app.node.engine())
                    .named("outbox")
                    .lead(lease -> new CountDownLatch(1).await());
            await().until(() -> app.node.engine().census().waiters() == 1);
            assertThat(registry.read("cdilock.leader", outbox)).isEqualTo(0L);

            other.close();
            await().until(leadership::isLeader);
            assertThat(registry.read("cdilock.leader", outbox)).isEqualTo(1L);

            leadership.close();
            await().until(() -> registry.read("cdilock.leader", outbox).equals(0L));
        }
    }

    @Test
    void eachFailureHasItsOutcome() {
        try (WatchedNode app = new WatchedNode(redis.uri(), RecordingRegistry.class)) {
            RecordingRegistry registry = app.bean(RecordingRegistry.class);
            Options brief = ORDER.maxWait(Duration.ofMillis(50));
            HeldLease other = app.locks
                    .named("dish:1")
                    .acquireAsync()
                    .toCompletableFuture()
                    .join();
            assertThatThrownBy(() -> app.node.engine().acquire(List.of("dish:1"), brief))
                    .isInstanceOf(LockBusyException.class);

            app.forceRelease("dish:1");
            await().untilAsserted(() -> assertThat(registry.read("cdilock.outcomes", PROGRAMMATIC, outcome("lost")))
                    .isEqualTo(1L));
            assertThatThrownBy(other::close).isInstanceOf(LockLostException.class);

            redis.kill();
            assertThatThrownBy(() -> app.node.engine().acquire(List.of("dish:2"), brief))
                    .isInstanceOf(LockUnavailableException.class);

            assertThat(registry.read("cdilock.outcomes", DISH, outcome("busy"))).isEqualTo(1L);
            assertThat(registry.read("cdilock.outcomes", DISH, outcome("unavailable")))
                    .isEqualTo(1L);
            assertThat(registry.read("cdilock.outcomes", DISH, outcome("granted")))
                    .isEqualTo(0L);
            assertThat(registry.read("cdilock.outcomes", PROGRAMMATIC, outcome("lost")))
                    .isEqualTo(1L);
            assertThat(registry.read("cdilock.held", PROGRAMMATIC)).isEqualTo(0L);
            assertThat(registry.read("cdilock.waiting", DISH)).isEqualTo(0L);
            assertThat(registry.read("cdilock.wait", DISH))
                    .asInstanceOf(list(Duration.class))
                    .hasSize(2)
                    .allMatch(waited -> waited.toNanos() > 0);
        }
    }

    @Test
    void shutdownRemovesTheMetersAndALateCallAddsNone() {
        WatchedNode app = new WatchedNode(redis.uri(), RecordingRegistry.class);
        RecordingRegistry registry = app.bean(RecordingRegistry.class);
        try (app) {
            app.locks.named("dish:1").acquire().close();
            assertThat(registry.meters).isNotEmpty();
        }
        assertThatThrownBy(() -> app.node.engine().acquire(List.of("dish:1"), ORDER))
                .isInstanceOf(LockUnavailableException.class);
        assertThatThrownBy(() -> app.locks.named("dish:1").run(lease -> {}))
                .isInstanceOf(LockUnavailableException.class);
        assertThat(registry.meters).isEmpty();
    }

    private static Tag outcome(String outcome) {
        return new Tag("outcome", outcome);
    }
}
