package dev.cdilock.lab.rig;

import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.result;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.Lease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockInspector;
import dev.cdilock.LockInspector.Holder;
import dev.cdilock.LockInspector.LockInfo;
import dev.cdilock.LockListener;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.LockUse;
import dev.cdilock.Locks;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.engine.Engine;
import dev.cdilock.internal.memory.MemoryServer;
import dev.cdilock.internal.node.Node;
import dev.cdilock.redis.RedisLocks;
import java.lang.reflect.Field;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.JedisSentinelPool;
import redis.clients.jedis.UnifiedJedis;

/** A node as an application builds it, with the questions that tests ask about it. */
@SuppressWarnings("deprecation") // Jedis deprecates its pools, and applications still produce them.
public final class TestNode implements Locks, AutoCloseable {
    private final Site site;
    private final Object client;
    private final Locks locks;
    private final Node node;
    private final AtomicInteger grants = new AtomicInteger();
    private volatile boolean open = true;

    TestNode(Site site, Object client, LockSettings settings) {
        this.site = site;
        this.client = client;
        RedisLocks built =
                builder(client).settings(settings).listener(countingGrants()).build();
        locks = built;
        node = nodeOf(built);
    }

    /** A node in memory has neither a site nor a client. */
    TestNode(MemoryServer server, LockSettings settings) {
        site = null;
        client = null;
        node = Node.startOn(server, settings, List.of(countingGrants()));
        locks = BlockLocks.outsideCdi(node.engine());
    }

    private LockListener countingGrants() {
        return new LockListener() {
            @Override
            public void granted(LockUse use, Duration waited) {
                grants.incrementAndGet();
            }
        };
    }

    @Override
    public LockRequest named(String... names) {
        return locks.named(names);
    }

    @Override
    public Lease current() {
        return locks.current();
    }

    public LockInspector inspector() {
        return locks instanceof RedisLocks onRedis ? onRedis.inspector() : node.inspector();
    }

    /** The application's own pool, client or URL. */
    public Object client() {
        return client;
    }

    public int grants() {
        return grants.get();
    }

    /** Tells whether a writer gets the lock without waiting. It asks asynchronously, so as not to re-enter. */
    public boolean isFree(String name) {
        try {
            result(named(name).maxWait(Duration.ZERO).acquireAsync().toCompletableFuture())
                    .close();
            return true;
        } catch (LockBusyException busy) {
            return false;
        }
    }

    /** Connects and has Redis cache the scripts, so that a fault meets the call that it is meant for. */
    public TestNode warmedUp() {
        named("warm-up").acquire().close();
        return this;
    }

    public List<Holder> holders(String name) {
        return inspector().find(name).map(LockInfo::holders).orElse(List.of());
    }

    public List<LockInfo> allLocks() {
        List<LockInfo> all = new ArrayList<>();
        Optional<String> cursor = Optional.of("");
        while (cursor.isPresent()) {
            LockInspector.Page page = inspector().list(cursor.get(), 1_000);
            all.addAll(page.locks());
            cursor = page.next();
        }
        return all;
    }

    /** The callers that wait in this node. */
    public int waiting() {
        return engine().census().waiters();
    }

    public void awaitWaiting(int callers) {
        await(callers + " callers waiting in the node").until(this::waiting, count -> count >= callers);
    }

    /** Waits until Redis knows of that many waiters, on all nodes together. */
    public void awaitQueued(String name, int callers) {
        await(callers + " callers queued for " + name)
                .until(() -> inspector().find(name).map(LockInfo::waiters).orElse(0), count -> count >= callers);
    }

    @Override
    public void close() {
        open = false;
        if (locks instanceof RedisLocks onRedis) {
            onRedis.close();
        } else {
            node.close();
        }
    }

    boolean isOpen() {
        return open;
    }

    Site site() {
        return site;
    }

    public void assertIdle() {
        if (open) {
            await("the node to be idle")
                    .untilAsserted(() -> assertThat(engine().census())
                            .extracting(Engine.Census::tracked, Engine.Census::waiters, Engine.Census::timers)
                            .as("names, waiters and timers")
                            .containsOnly(0));
        }
    }

    /** What the readiness check would say. */
    public boolean isReady() {
        return node.reachable() && !node.refusesWrites();
    }

    private Engine engine() {
        return node.engine();
    }

    /** The one look behind the public API: nothing else shows readiness, or a timer or a local queue that was left. */
    private static Node nodeOf(RedisLocks locks) {
        try {
            Field node = RedisLocks.class.getDeclaredField("node");
            node.setAccessible(true);
            return (Node) node.get(locks);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("RedisLocks no longer keeps its node in a field of that name", e);
        }
    }

    private static RedisLocks.Builder builder(Object client) {
        if (client instanceof JedisPool pool) {
            return RedisLocks.builder(pool);
        }
        if (client instanceof JedisSentinelPool pool) {
            return RedisLocks.builder(pool);
        }
        return client instanceof URI url ? RedisLocks.builder(url) : RedisLocks.builder((UnifiedJedis) client);
    }
}
