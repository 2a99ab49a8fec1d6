package dev.cdilock.internal.engine;

import dev.cdilock.Lease;
import dev.cdilock.LockListener;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.Locks;
import dev.cdilock.internal.store.Names;
import dev.cdilock.internal.store.Pushes;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.time.Scheduler;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * One node's locks.
 *
 * <p>An {@link Acquisition} takes its names one by one. For each it puts a {@link Waiter} in that name's {@link Line},
 * where a {@link Contender} sends a {@link Bid} to the store. A bid that wins becomes a {@link Grant}, which renews
 * itself until it is lost or a {@link Release} ends it. The caller gets a {@link Hold} on its grants.
 *
 * <p>All the state of one name is guarded by its line's monitor. Nothing blocks, does I/O or calls user code under it.
 * The monitors of holds, the scheduler and the store are taken inside a line's, never around one.
 */
public final class Engine implements Locks, Pushes, AutoCloseable {
    final Store store;
    final Scheduler scheduler;
    final LockSettings settings;
    final Events events;
    final HoldStacks stacks = new HoldStacks();
    final ConcurrentHashMap<String, Line> lines = new ConcurrentHashMap<>();
    final ConcurrentHashMap<List<String>, Fill.Flight> flights = new ConcurrentHashMap<>();
    final AtomicInteger releasing = new AtomicInteger();

    /** How long to wait for the store: the grace, less a part that is kept for getting the thread going again. */
    final long patience;

    private volatile boolean closed;
    private volatile boolean stopped;

    public Engine(Store store, Scheduler scheduler, LockSettings settings, List<LockListener> listeners) {
        this.store = store;
        this.scheduler = scheduler;
        this.settings = settings;
        this.events = new Events(listeners);
        this.patience = settings.grace().toNanos() * 4 / 5;
    }

    @Override
    public LockRequest named(String... names) {
        return new Request(this, Names.of(Arrays.asList(names)), Options.DEFAULTS);
    }

    /** Blocks as {@link LockRequest#acquire} does. */
    public Hold acquire(List<String> names, Options options) {
        return Acquisition.onThisThread(this, Names.of(names), options).await();
    }

    @Override
    public Lease current() {
        Hold innermost = stacks.top(Thread.currentThread());
        if (innermost == null) {
            throw new IllegalStateException(
                    "This thread holds no lock: call current() inside a @Locked method or an open lease");
        }
        return new LeaseView(innermost);
    }

    /** Tells whether this thread could re-enter the name. */
    boolean heldByThisThread(String name) {
        Line line = lines.get(name);
        return line != null && line.grantOf(Thread.currentThread()) != null;
    }

    long deadline(Options options, long start) {
        return start + (options.maxWait() != null ? options.maxWait() : settings.maxWait()).toNanos();
    }

    boolean isClosed() {
        return closed;
    }

    /** Tells whether shutdown is over, after which the store answers nothing. */
    boolean isStopped() {
        return stopped;
    }

    static LockUnavailableException shuttingDown(String name) {
        return new LockUnavailableException(name, "this node is shutting down", null);
    }

    @Override
    public void offered(String name, String id, int ask, long tokenBase) {
        Line line = lines.get(name);
        if (line != null) {
            line.update(() -> line.offered(id, ask, tokenBase));
        }
    }

    @Override
    public void revoked(String name, String id) {
        Line line = lines.get(name);
        if (line != null) {
            line.update(() -> line.revoked(id));
        }
    }

    @Override
    public void missed() {
        lines.values().forEach(line -> line.update(line::recheck));
    }

    /** Counts what this node keeps in memory. All are zero once every lease is closed and the store has answered. */
    public Census census() {
        return new Census(
                lines.size() + flights.size() + stacks.size() + releasing.get(),
                lines.values().stream().mapToInt(Line::waiters).sum(),
                scheduler.pendingTimers());
    }

    /**
     * Fails the waiters at once and gives holders the grace to finish. Leases still open then are lost, but are not
     * released, because their bodies may be running: they expire in the store.
     */
    @Override
    public void close() {
        closed = true;
        lines.values().forEach(line -> line.update(line::refuseAll));
        flights.values().forEach(Fill.Flight::end);
        long deadline = scheduler.now() + settings.grace().toNanos();
        scheduler.await(() -> lines.isEmpty() && releasing.get() == 0, deadline, TimeUnit.MILLISECONDS.toNanos(2));
        lines.values().forEach(line -> line.update(line::loseAll));
        stopped = true;
    }

    /**
     * What a node keeps in memory.
     *
     * @param lines the names, fills, threads and releases that it is keeping track of
     */
    public record Census(int lines, int waiters, int timers) {}
}
