package dev.cdilock.lab.rig;

import static dev.cdilock.lab.rig.Waits.LONG_LEASE;
import static dev.cdilock.lab.rig.Waits.PATIENCE;
import static dev.cdilock.lab.rig.Waits.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.internal.memory.MemoryServer;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import java.lang.reflect.Method;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.logging.Level;
import java.util.zip.CRC32;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import redis.clients.jedis.JedisClientConfig;

/**
 * One test's servers, proxies, nodes, threads and key prefix. It closes them after the test, and fails a test that
 * leaves a key, a waiter, a timer or a thread behind.
 */
public final class Scene implements InvocationInterceptor {
    private static final AtomicInteger SCENES = new AtomicInteger();

    private final String prefix = "cdilock:test-" + SCENES.incrementAndGet();
    private final Deque<AutoCloseable> owned = new ConcurrentLinkedDeque<>();
    private final List<TestNode> nodes = new CopyOnWriteArrayList<>();
    private final TestThreads threads = new TestThreads(prefix);
    private final MemoryServer memory = new MemoryServer();
    private volatile boolean tombstonesAllowed;

    public <T extends AutoCloseable> T own(T resource) {
        owned.push(resource);
        return resource;
    }

    public RedisServer server(String... extraArgs) {
        return own(RedisServer.start(extraArgs));
    }

    public FaultProxy proxy(RedisServer server) {
        return own(FaultProxy.to(server.port()));
    }

    public Child child(RedisServer server) {
        return own(Child.start(server.uri(), prefix));
    }

    public TestNode node(RedisServer server) {
        return node(server, UnaryOperator.identity());
    }

    public TestNode node(RedisServer server, UnaryOperator<LockSettings> settings) {
        return node(Site.of(server), Client.JEDIS_POOL, Wiring.patient().build(), settings);
    }

    public TestNode node(RedisServer server, FaultProxy proxy) {
        return node(server, proxy, UnaryOperator.identity());
    }

    public TestNode node(RedisServer server, FaultProxy proxy, UnaryOperator<LockSettings> settings) {
        return node(
                Site.of(server).via(proxy.port()),
                Client.JEDIS_POOL,
                Wiring.patient().build(),
                settings);
    }

    public TestNode node(Site site, Client client, JedisClientConfig config, UnaryOperator<LockSettings> settings) {
        return node(site, client.open(site, config), settings);
    }

    public TestNode node(Site site, Object client, UnaryOperator<LockSettings> settings) {
        if (client instanceof AutoCloseable closeable) {
            own(closeable);
        }
        return watch(new TestNode(site, client, settings.apply(patient())));
    }

    /** A node on the scene's {@link #memory}. */
    public TestNode nodeInMemory(UnaryOperator<LockSettings> settings) {
        return watch(new TestNode(memory, settings.apply(patient())));
    }

    public MemoryServer memory() {
        return memory;
    }

    /** Unless the test says otherwise, no wait, lease or grace runs out because the machine is slow. */
    private LockSettings patient() {
        return LockSettings.defaults()
                .withPrefix(prefix)
                .withMaxWait(PATIENCE)
                .withLease(LONG_LEASE)
                .withGrace(ofSeconds(10));
    }

    private TestNode watch(TestNode node) {
        nodes.add(own(node));
        return node;
    }

    public String prefix() {
        return prefix;
    }

    /** The documented key of a lock. */
    public String key(String name) {
        return tag(name) + ":lock:" + name;
    }

    /** The documented key of the counter that gives a lock its tokens. */
    public String counterKey(String name) {
        return tag(name) + ":token:";
    }

    /** Matches a script call on this lock. */
    public Predicate<List<String>> scriptOn(String name) {
        String key = key(name);
        return command -> command.get(0).startsWith("EVAL") && command.contains(key);
    }

    /** For a test in which a call's outcome can be unknown: keys may stay, if they expire and hold nobody. */
    public void allowTombstones() {
        tombstonesAllowed = true;
    }

    public List<String> libraryThreads() {
        return threads.libraryThreads();
    }

    public List<String> logged() {
        return threads.logged(Level.ALL);
    }

    public List<String> warnings() {
        return threads.logged(Level.WARNING);
    }

    /** The library logs on its own threads, so a warning can come after the caller has seen its cause. */
    public List<String> awaitWarnings(int atLeast) {
        return await(atLeast + " warning(s)").until(this::warnings, warnings -> warnings.size() >= atLeast);
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> test, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        play(test);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> test, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        play(test);
    }

    private String tag(String name) {
        CRC32 crc = new CRC32();
        crc.update(name.getBytes(UTF_8));
        return prefix + ":{" + crc.getValue() % 1024 + "}";
    }

    private void play(Invocation<Void> test) throws Throwable {
        ServerChoice.apply();
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Thread thread = new Thread(threads, () -> failure.set(catchThrowable(() -> runAndCheck(test))), "test");
        thread.setDaemon(true);
        thread.start();
        thread.join(ofMinutes(3).toMillis());
        if (thread.isAlive()) {
            AssertionError hang = new AssertionError("The test hangs here");
            hang.setStackTrace(thread.getStackTrace());
            failure.set(hang);
        }
        if (failure.get() != null) {
            failure.get().addSuppressed(new AssertionError("The library logged: " + threads.logged(Level.ALL)));
            throw failure.get();
        }
    }

    private void runAndCheck(Invocation<Void> test) throws Throwable {
        try {
            test.proceed();
            nodes.forEach(TestNode::assertIdle);
            nodes.stream()
                    .map(TestNode::site)
                    .filter(Objects::nonNull)
                    .distinct()
                    .forEach(this::assertNoKeyIsLeft);
            if (!memory.names().isEmpty()) {
                await("the keys in memory to go")
                        .untilAsserted(() -> assertThat(memory.names()).isEmpty());
            }
            nodes.forEach(TestNode::close);
            await("the library's threads to end")
                    .untilAsserted(() -> assertThat(libraryThreads()).isEmpty());
            assertThat(threads.uncaught()).as("uncaught exceptions").isEmpty();
        } finally {
            for (AutoCloseable resource : owned) {
                resource.close();
            }
        }
    }

    private void assertNoKeyIsLeft(Site site) {
        if (!tombstonesAllowed || site.lockKeys(prefix).isEmpty()) {
            await("the keys to go")
                    .untilAsserted(() -> assertThat(site.lockKeys(prefix)).isEmpty());
            return;
        }
        TestNode witness = nodes.stream()
                .filter(node ->
                        node.site().primaries().get().equals(site.primaries().get()) && node.isOpen())
                .findFirst()
                .orElseThrow();
        await("only tombstones to be left")
                .ignoreException(LockUnavailableException.class)
                .untilAsserted(() -> {
                    assertThat(witness.allLocks()).isEmpty();
                    for (String key : site.lockKeys(prefix)) {
                        assertThat((Long) site.serverOf(key).command("PTTL", key))
                                .as(key)
                                .isBetween(0L, 31_000L);
                    }
                });
    }
}
