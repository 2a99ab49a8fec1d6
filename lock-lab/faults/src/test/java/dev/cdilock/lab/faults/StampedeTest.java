package dev.cdilock.lab.faults;

import static dev.cdilock.lab.rig.Waits.SHORT_LEASE;
import static dev.cdilock.lab.rig.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.rig.Child;
import dev.cdilock.lab.rig.FencedCache;
import dev.cdilock.lab.rig.Tasks;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Waits;
import dev.cdilock.testkit.RedisServer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Many callers miss a cache at once, and loaders fail. */
final class StampedeTest extends Faults {
    private final AtomicInteger loads = new AtomicInteger();

    @ParameterizedTest
    @ValueSource(strings = {"noodles", "(no such dish)"})
    void threeHundredMissesOnThreeNodesLoadOnceAndDoNotEachTakeTheLock(String value) {
        scene.allowTombstones();
        RedisServer redis = scene.server();
        List<TestNode> nodes = List.of(scene.node(redis), scene.node(redis), scene.node(redis));
        AtomicReference<String> cache = new AtomicReference<>();
        Set<Integer> missed = ConcurrentHashMap.newKeySet();

        Tasks.together(300, number -> {
            Supplier<Optional<String>> lookup = () -> {
                Optional<String> found = Optional.ofNullable(cache.get());
                missed.add(number);
                return found;
            };
            String filled = nodes.get(number % 3).named(DISH).fillOnce(lookup, lease -> {
                loads.incrementAndGet();
                await("every caller to miss").until(() -> missed.size() == 300);
                cache.set(value);
                return value;
            });
            assertThat(filled).isEqualTo(value);
        });

        assertThat(loads).hasValue(1);
        assertThat(nodes.stream().mapToInt(TestNode::grants).sum()).as("grants").isBetween(1, 30);
    }

    @Test
    void anotherCallerTakesOverFromALoaderThatIsKilled() {
        RedisServer redis = scene.server();
        TestNode node = scene.node(redis);
        FencedCache cache = scene.own(new FencedCache(redis.uri()));
        Child loader = scene.child(redis);
        assertThat(loader.ask("fill", DISH, SHORT_LEASE.toMillis())).isEqualTo("loading");
        List<Future<Integer>> readers =
                Tasks.start(10, number -> assertThat(fill(node, cache)).isEqualTo("fresh"));
        node.awaitQueued(DISH, 1);

        loader.kill();

        readers.forEach(Waits::result);
        assertThat(loads).hasValue(1);
    }

    @Test
    void aLoaderThatStallsPastItsLeaseCannotOverwriteTheFreshValue() {
        RedisServer redis = scene.server();
        FencedCache cache = scene.own(new FencedCache(redis.uri()));
        Child loader = scene.child(redis);
        assertThat(loader.ask("fill", DISH, SHORT_LEASE.toMillis())).isEqualTo("loading");

        loader.freeze();
        assertThat(fill(scene.node(redis), cache)).isEqualTo("fresh");
        loader.thaw();

        assertThat(loader.ask("store")).isEqualTo("refused");
        assertThat(loader.answer()).isEqualTo("lost");
        assertThat(cache.get(DISH)).hasValue("fresh");
    }

    private String fill(TestNode node, FencedCache cache) {
        return node.named(DISH).fillOnce(() -> cache.get(DISH), lease -> {
            loads.incrementAndGet();
            assertThat(cache.put(DISH, "fresh", lease.fencingToken())).isTrue();
            return "fresh";
        });
    }
}
