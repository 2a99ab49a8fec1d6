package dev.cdilock.internal.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.Lease;
import dev.cdilock.LockLostException;
import dev.cdilock.LockRequest;
import dev.cdilock.internal.engine.Options;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.eclipse.microprofile.metrics.Tag;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class BlockMetricsTest {
    private static final Tag GRANTED = new Tag("outcome", "granted");

    @AutoClose
    private static final RedisServer redis = RedisServer.start();

    @AutoClose
    private final WatchedNode app = new WatchedNode(redis.uri(), RecordingRegistry.class);

    private final RecordingRegistry registry = app.bean(RecordingRegistry.class);

    @Test
    void eachBlockIsCountedUnderItsMethodAndStillAsProgrammatic() {
        for (int i = 0; i < 3; i++) {
            LockRequest request = app.locks.named(UUID.randomUUID() + "@example.com:cart");
            Shop.order(request);
            Shop.restock(request);
            Shop.pay(request);
            Shop.menu(request);
            request.run(new Import());
            request.acquire().close();
        }
        app.node
                .engine()
                .acquire(List.of("dish:1"), Options.DEFAULTS.origin("programmatic", "Kitchen#order"))
                .close();

        assertThat(blocks())
                .containsOnly(
                        "BlockMetricsTest$Shop#order",
                        "BlockMetricsTest$Shop#restock",
                        "BlockMetricsTest$Shop#pay",
                        "BlockMetricsTest$Shop#menu",
                        "BlockMetricsTest$Import",
                        "acquire()")
                .allSatisfy(
                        block -> assertThat(registry.read("cdilock.block.outcomes", new Tag("block", block), GRANTED))
                                .isEqualTo(3L));
        assertThat(registry.read("cdilock.outcomes", new Tag("template", "programmatic"), GRANTED))
                .isEqualTo(6 * 3 + 1L);
        assertThat(registry.meters.keySet().toString()).doesNotContain("example.com");
    }

    @Test
    void aBlockHasItsOwnGaugesTimesAndLosses() {
        Tag block = new Tag("block", "BlockMetricsTest#aBlockHasItsOwnGaugesTimesAndLosses");

        assertThatThrownBy(() -> app.locks.named("dish:2").run(lease -> {
                    assertThat(registry.read("cdilock.block.held", block)).isEqualTo(1L);
                    app.forceRelease("dish:2");
                }))
                .isInstanceOf(LockLostException.class);

        Caller.soon()
                .until(() -> registry.read("cdilock.block.outcomes", block, new Tag("outcome", "lost"))
                        .equals(1L));
        assertThat(registry.read("cdilock.block.held", block)).isEqualTo(0L);
        assertThat(registry.read("cdilock.block.waiting", block)).isEqualTo(0L);
        assertThat((List<?>) registry.read("cdilock.block.wait", block)).hasSize(1);
        assertThat((List<?>) registry.read("cdilock.block.hold", block)).hasSize(1);
    }

    @Test
    @org.junit.jupiter.api.Tag("wide")
    void aNodeWithoutMetricsDoesNotLookAtItsBlocks() {
        try (WatchedNode plain = new WatchedNode(redis.uri())) {
            assertThat(plain.node.engine().tellsBlocksApart()).isFalse();
        }
    }

    private List<String> blocks() {
        return registry.meters.keySet().stream()
                .map(id -> id.getTags().get("block"))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    private static final class Shop {
        static void order(LockRequest request) {
            request.call(lease -> "ordered");
        }

        static void restock(LockRequest request) {
            request.run(Lease::ensureValid);
        }

        static void pay(LockRequest request) {
            request.runOnce(Duration.ofMinutes(1), lease -> {});
        }

        static void menu(LockRequest request) {
            request.fillOnce(Optional::empty, lease -> "soup");
        }
    }

    private static final class Import implements LockRequest.Task<RuntimeException> {
        @Override
        public void run(Lease lease) {}
    }
}
