package dev.cdilock.lab.managed;

import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.rig.Scene;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.commons.pool2.BasePooledObjectFactory;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPool;

/** A proxy's {@code INFO} is not that of the server with the locks. These tests change a real server's on its way. */
@Tag("wide")
final class ProxiedInfoTest {
    private static final String DISH = "dish";

    @RegisterExtension
    final Scene scene = new Scene();

    private final AtomicInteger turns = new AtomicInteger();

    @Test
    void whereEachInfoGoesToAnotherServerLocksWorkAtOnce() {
        TestNode node = node(
                scene.server(), () -> info -> from(turns.incrementAndGet() % 3, info), ProxiedInfoTest::longWindow);

        throughout(ofMillis(1_500), () -> assertThat(node.isFree(DISH)).isTrue());

        assertThat(scene.warnings()).singleElement().asString().contains("several servers", "not recovered");
    }

    @Test
    void anErrorOfTheProxysOwnWhileRedisRestartsDoesNotEndRecovery() {
        scene.allowTombstones();
        RedisServer redis = scene.server();
        FaultProxy proxy = scene.proxy(redis);
        TestNode node = scene.node(redis, proxy, ProxiedInfoTest::longWindow).warmedUp();
        proxy.failAll(FaultProxy.command("INFO"), "ERR no upstream host");
        proxy.record();

        redis.restart();
        await("the node to ask again and again")
                .until(() -> proxy.commands().stream()
                                .filter(FaultProxy.command("INFO"))
                                .count()
                        >= 4);
        proxy.heal();

        await("the recovery window")
                .untilAsserted(
                        () -> assertThatThrownBy(() -> node.isFree(DISH)).hasMessageContaining("recovery-window"));
    }

    @Test
    void strictRecoveryRefusesSuchAProxy() {
        TestNode node = node(
                scene.server(),
                () -> info -> from(turns.incrementAndGet() % 2, info),
                settings -> longWindow(settings).withStrictRecovery(true));

        assertThatThrownBy(node.named(DISH)::acquire)
                .isInstanceOf(LockUnavailableException.class)
                .hasMessageContaining("strict-recovery");
    }

    @Test
    void whereEachConnectionsInfoGoesToAnotherServerTheWindowsEnd() {
        scene.allowTombstones();
        RedisServer redis = scene.server();
        TestNode node = node(
                redis,
                () -> {
                    int server = turns.incrementAndGet() % 2;
                    return info -> from(server, info);
                },
                UnaryOperator.identity());

        // Each new connection is a new draw. Left alone, the node makes one every 15 s.
        await("the warning").pollInterval(ofMillis(300)).until(() -> {
            redis.command("CLIENT", "KILL", "TYPE", "normal");
            return scene.warnings().toString().contains("several servers");
        });
        // A connection from before the verdict would sit out its window.
        redis.command("CLIENT", "KILL", "TYPE", "normal");

        node.warmedUp();
    }

    @Test
    void anEvictingPolicyIsRefusedWhereTheLimitIsNotShown() {
        RedisServer redis = scene.server("--maxmemory-policy", "volatile-lru");
        scene.node(redis);
        assertThat(scene.warnings()).as("with no limit").isEmpty();

        assertThatThrownBy(() -> node(
                        redis,
                        () -> info -> info.replaceAll("maxmemory(_human)?:.*\r\n", ""),
                        UnaryOperator.identity()))
                .hasMessageContainingAll("volatile-lru", "noeviction");
    }

    private static LockSettings longWindow(LockSettings settings) {
        return settings.withRecoveryWindow(ofMinutes(10));
    }

    private static String from(int server, String info) {
        return info.replaceAll("run_id:\\w+", "run_id:server" + server);
    }

    @SuppressWarnings("deprecation") // the pool is the one client that takes a factory in every version
    private TestNode node(
            RedisServer redis, Supplier<UnaryOperator<String>> perConnection, UnaryOperator<LockSettings> settings) {
        JedisPool pool = new JedisPool(new BasePooledObjectFactory<>() {
            @Override
            public Jedis create() {
                UnaryOperator<String> change = perConnection.get();
                return new Jedis(new Connection(Site.address(redis.port())) {
                    @Override
                    public Object getUnflushedObject() {
                        Object reply = super.getUnflushedObject();
                        return reply instanceof byte[] bytes && new String(bytes, UTF_8).contains("run_id:")
                                ? change.apply(new String(bytes, UTF_8)).getBytes(UTF_8)
                                : reply;
                    }
                });
            }

            @Override
            public PooledObject<Jedis> wrap(Jedis jedis) {
                return new DefaultPooledObject<>(jedis);
            }
        });
        return scene.node(Site.of(redis), pool, settings);
    }
}
