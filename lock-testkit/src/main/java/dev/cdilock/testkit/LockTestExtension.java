package dev.cdilock.testkit;

import dev.cdilock.HeldLease;
import dev.cdilock.LockInspector;
import dev.cdilock.LockLostException;
import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.Locks;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A JUnit 5 extension that gives a test a throw-away Redis, and makes locks busy, lost or unavailable.
 *
 * <pre>{@code
 * @RegisterExtension
 * static final LockTestExtension redis = new LockTestExtension();
 *
 * @Produces
 * static LockSettings settings() { return redis.settings(); }
 * }</pre>
 *
 * <p>Redis starts at its first use, and ends with the test class, or with the test if the field is not static. After each
 * test the faults end, the busy names are released and Redis is emptied. Any thread may call the methods, also from
 * inside a locked method, but tests that share an instance must not run in parallel.
 *
 * <p>In a {@code @QuarkusTest} the field is all that it takes. The application then locks on one Redis of the kit for as
 * long as it runs, whatever Redis its settings name.
 */
public final class LockTestExtension
        implements BeforeAllCallback,
                BeforeEachCallback,
                AfterTestExecutionCallback,
                AfterEachCallback,
                AfterAllCallback {
    record Node(Locks locks, LockInspector inspector) {}

    private final Queue<HeldLease> busy = new ConcurrentLinkedQueue<>();
    private final @Nullable MemoryStandIn memory;
    private volatile @Nullable Node given;
    private @Nullable ProxiedRedis ownRedis;
    private int openClasses;

    /** Creates the extension, and starts nothing yet. */
    public LockTestExtension() {
        this(null);
    }

    private LockTestExtension(@Nullable MemoryStandIn memory) {
        this.memory = memory;
    }

    /**
     * Like the constructor, with the store of {@link InMemoryLocks} in the place of Redis. Give it to {@link LockedWeld}.
     * It has every fault, and no {@link #port}, {@link #uri}, {@link #server} or {@link #proxy}.
     *
     * @throws IllegalStateException if {@code lock-impl} of this version is not on the class path
     */
    public static LockTestExtension inMemory() {
        return new LockTestExtension(InMemoryLocks.needingTheEngine(() -> new MemoryStandIn()));
    }

    /**
     * Like {@link #inMemory()}, for a test with no container. The faults hit the given locks.
     *
     * @throws IllegalArgumentException unless they come from {@link InMemoryLocks#create}
     */
    public static LockTestExtension inMemory(Locks locks) {
        return new LockTestExtension(InMemoryLocks.needingTheEngine(() -> new MemoryStandIn(locks)));
    }

    /** Returns the port on 127.0.0.1 for the application's pool or client. */
    public int port() {
        return proxy().port();
    }

    /** Returns {@code redis://127.0.0.1:<port>}. */
    public URI uri() {
        return server().uriAt(port());
    }

    /**
     * Returns the default settings with this Redis as {@code cdilock.redis.url}, for a test that produces no pool. In
     * memory they have no URL.
     */
    public LockSettings settings() {
        return memory != null
                ? LockSettings.defaults()
                : LockSettings.defaults().withRedisUrl(uri().toString());
    }

    /** Names the node under test. Without this, {@link Locks} and {@link LockInspector} are looked up through CDI. */
    public void use(Locks locks, LockInspector inspector) {
        given = new Node(Objects.requireNonNull(locks, "locks"), Objects.requireNonNull(inspector, "inspector"));
    }

    /**
     * Holds names as another caller would, so that even the test's own thread finds them busy.
     *
     * @param names expanded names such as {@code "dish:7"}, not templates
     * @return the lease, which is closed after the test unless the test closes it sooner
     */
    public HeldLease makeBusy(String... names) {
        return keep(locks().named(names).acquireAsync());
    }

    private HeldLease keep(CompletionStage<HeldLease> grant) {
        try {
            HeldLease lease = grant.toCompletableFuture().join();
            busy.add(lease);
            return lease;
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /**
     * Takes a name from all who hold it, as if their leases had run out. Holders in the node under test know it when this
     * returns.
     *
     * @throws IllegalStateException if nobody holds it
     */
    public void loseLease(String name) {
        LockInspector inspector = inspector();
        boolean taken = false;
        for (LockInspector.Holder holder :
                inspector.find(name).map(LockInspector.LockInfo::holders).orElse(List.of())) {
            taken |= inspector.forceRelease(name, holder.token());
        }
        if (!taken) {
            throw new IllegalStateException("Nobody holds \"" + name + "\", so there is no lease to lose");
        }
    }

    /**
     * Makes another node the leader of a name, once the node under test leads it. That node's task is interrupted.
     *
     * @return the other leader's lease. Close it to have the node under test elected again.
     */
    public HeldLease changeLeader(String name) {
        Await.until(
                "somebody leads \"" + name + "\"",
                () -> inspector().find(name).stream()
                        .anyMatch(lock -> !lock.holders().isEmpty()));
        // A fair request has a place of its own, and so gets in ahead of the node's other candidates.
        CompletionStage<HeldLease> successor =
                locks().named(name).fair().maxWait(Await.LIMIT).acquireAsync();
        try {
            loseLease(name);
        } catch (RuntimeException e) {
            successor.toCompletableFuture().cancel(false);
            var unused = successor.thenAccept(HeldLease::close);
            throw e;
        }
        return keep(successor);
    }

    /**
     * Restarts Redis without its data, and returns once the node under test gets locks again. On default settings that
     * takes the two seconds of the recovery window, in which holders reclaim their locks. In memory it takes no time.
     */
    public void restartRedis() {
        bringRedisBack();
        target().restart();
        Await.until("the node under test gets locks again", () -> {
            try {
                locks().named("cdilock-testkit:restart").run(lease -> {});
                return true;
            } catch (LockUnavailableException notYet) {
                return false;
            }
        });
    }

    /** Closes the application's connections and refuses new ones. Redis keeps its data. */
    public void takeRedisAway() {
        target().takeAway();
    }

    /** Ends every fault on the {@link #proxy}, and returns once the node under test has reconnected. */
    public void bringRedisBack() {
        target().bringBack();
        LockInspector inspector = inspector();
        Await.until("the node under test reaches Redis", () -> {
            try {
                inspector.find("any name");
                return true;
            } catch (LockUnavailableException notYet) {
                return false;
            }
        });
    }

    /** Returns the server itself. Its commands bypass the proxy, and so work while Redis is away. */
    public RedisServer server() {
        return redis().server();
    }

    /** Returns the proxy that {@link #port} leads to, for finer faults. */
    public FaultProxy proxy() {
        return redis().proxy();
    }

    @Override
    public synchronized void beforeAll(ExtensionContext context) {
        openClasses++;
    }

    /** Refuses a Quarkus test whose application would lock somewhere else than the faults strike. */
    @Override
    public void beforeEach(ExtensionContext context) {
        if (QuarkusTests.isOne(context) && (memory == null ? QuarkusTests.redis == null : memory.node() == null)) {
            throw new IllegalStateException("This Quarkus application does not lock on the test's store. Depend on"
                    + " dev.cdilock:lock-quarkus, and declare a field with new LockTestExtension(), not inMemory(), in the"
                    + " class that says @QuarkusTest.");
        }
    }

    /** Runs before any other extension can stop the container that the busy names are held in. */
    @Override
    public void afterTestExecution(ExtensionContext context) {
        endFaults();
    }

    @Override
    public synchronized void afterEach(ExtensionContext context) {
        endFaults();
        if (openClasses == 0) {
            stop();
        }
        FaultTarget used = targetInUse();
        if (used != null) {
            used.empty();
        }
    }

    @Override
    public synchronized void afterAll(ExtensionContext context) {
        if (--openClasses == 0) {
            stop();
        }
    }

    /** Returns null unless the store is in memory. */
    @Nullable
    MemoryStandIn memory() {
        return memory;
    }

    private Locks locks() {
        Node node = node();
        return node == null ? CdiBeans.find(Locks.class) : node.locks();
    }

    private LockInspector inspector() {
        Node node = node();
        return node == null ? CdiBeans.find(LockInspector.class) : node.inspector();
    }

    private @Nullable Node node() {
        Node node = given;
        return node != null || memory == null ? node : memory.node();
    }

    private FaultTarget target() {
        return memory != null ? memory : redis();
    }

    private synchronized ProxiedRedis redis() {
        if (memory != null) {
            throw new IllegalStateException(
                    "Locks in memory have no server, port or proxy. For those, use new LockTestExtension().");
        }
        ProxiedRedis ofQuarkus = QuarkusTests.redis;
        if (ofQuarkus != null) {
            return ofQuarkus;
        }
        if (ownRedis == null) {
            ownRedis = ProxiedRedis.start();
        }
        return ownRedis;
    }

    /** Unlike {@link #target}, it starts no Redis. */
    private synchronized @Nullable FaultTarget targetInUse() {
        if (memory != null) {
            return memory;
        }
        ProxiedRedis ofQuarkus = QuarkusTests.redis;
        return ofQuarkus != null ? ofQuarkus : ownRedis;
    }

    private synchronized void endFaults() {
        FaultTarget used = targetInUse();
        if (used != null) {
            used.endFaults();
        }
        for (HeldLease lease = busy.poll(); lease != null; lease = busy.poll()) {
            try {
                lease.close();
            } catch (LockLostException e) {
                // the test took the lease or Redis away, so the name is free already
            }
        }
    }

    private void stop() {
        if (ownRedis != null) {
            ownRedis.close();
            ownRedis = null;
        }
        given = null;
    }
}
