package dev.cdilock.lab.faults;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.SHORT_LEASE;
import static dev.cdilock.lab.rig.Waits.assertWithin;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.LockBusyException;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.Tasks;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Waits;
import dev.cdilock.lab.rig.Wiring;
import dev.cdilock.testkit.RedisServer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.JedisPoolConfig;

/** The application has taken every connection of its pool, which would make a borrower wait for ever. */
@Tag("wide")
@Isolated("thousands of waiters would starve the leases of other tests")
@SuppressWarnings("deprecation") // Jedis deprecates its pools, and applications still produce them.
final class DrainedPoolTest extends Faults {
    @ParameterizedTest
    @CsvSource({"1, 500", "5000, 5000"})
    void renewalReleaseAndDeadlinesWorkOnAFewConnections(int names, int callers) {
        RedisServer redis = scene.server();
        JedisPoolConfig two = new JedisPoolConfig();
        two.setMaxTotal(2);
        JedisPool pool =
                new JedisPool(two, Site.address(redis.port()), Wiring.patient().build());
        List<Jedis> borrowed = List.of(pool.getResource(), pool.getResource());
        TestNode node = scene.node(Site.of(redis), pool, settings -> settings.withMaxWait(ofMinutes(2)));
        borrowed.forEach(scene::own);
        Waits.await("the node has its three connections, or waits for the pool")
                .until(() -> pool.getNumWaiters() > 0
                        || redis.command("CLIENT", "LIST").toString().lines().count() >= 6);
        assertThat(pool.getNumWaiters()).as("threads that wait for the pool").isZero();
        TestNode other = scene.node(redis);
        List<HeldLease> held = IntStream.range(0, names)
                .mapToObj(number -> other.named(DISH + number).acquireAsync().toCompletableFuture())
                .toList()
                .stream()
                .map(Waits::result)
                .toList();
        Caller renewed = holding(node.named("renewed").lease(SHORT_LEASE));

        List<CompletableFuture<Void>> waiters = IntStream.range(0, callers)
                .mapToObj(number -> node.named(DISH + number % names)
                        .acquireAsync()
                        .thenAccept(HeldLease::close)
                        .toCompletableFuture())
                .toList();
        node.awaitWaiting(callers);

        throughout(SHORT_LEASE.multipliedBy(2), renewed.awaitEntry()::ensureValid);
        List<Caller> hasty = Stream.generate(() -> asking(node.named(DISH + 0).maxWait(ofMillis(500))))
                .limit(5)
                .toList();
        assertThat(hasty).map(Caller::awaitRefusal).hasOnlyElementsOfType(LockBusyException.class);
        assertWithin(ofMillis(1500), hasty.stream().map(Caller::waited).toList());
        renewed.release();
        assertThat(other.isFree("renewed")).isTrue();
        assertThat(redis.command("CLIENT", "LIST").toString().lines())
                .as("three for each node, the pool's two and this one")
                .hasSizeLessThanOrEqualTo(9);

        Tasks.together(
                250,
                thread -> IntStream.range(0, names)
                        .filter(i -> i % 250 == thread)
                        .forEach(i -> held.get(i).close()));
        waiters.forEach(Waits::result);
    }
}
