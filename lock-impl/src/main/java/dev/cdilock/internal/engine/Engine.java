package dev.cdilock.internal.engine;

import dev.cdilock.HeldLease;
import dev.cdilock.Lease;
import dev.cdilock.LockListener;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.engine.lock.LocalLocks;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.store.Terms;
import dev.cdilock.internal.time.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One node's locks. Its methods take names that {@code Names.of} has checked and sorted.
 *
 * <p>An {@link Acquisition} takes its names in order. For each it puts a waiter in that name's {@code LocalLock},
 * which sends a bid to the store. A bid that wins becomes a grant, which is renewed until it is lost or released. The
 * user gets a {@link Hold} on the grants.
 *
 * <p>The monitors of holds and of the store are taken inside a lock's, never around one.
 */
public final class Engine implements AutoCloseable {
    private static final long SHUTDOWN_POLL = TimeUnit.MILLISECONDS.toNanos(2);

    private final Scheduler scheduler;
    private final LockSettings settings;
    private final Terms usualTerms;
    private final LocalLocks locks;
    private final Events events;
    private final HoldStacks stacks = new HoldStacks();
    private final Bodies bodies = new Bodies();
    private final List<Background> background = new CopyOnWriteArrayList<>();

    private Stage stage = Stage.RUNNING;

    /** A drain and the close that follows it share one wait. */
    private long endOfShutdownWait;

    public Engine(Store store, Scheduler scheduler, LockSettings settings, List<LockListener> listeners) {
        this.scheduler = scheduler;
        this.settings = settings;
        usualTerms = Options.DEFAULTS.terms(settings);
        events = new Events(listeners);
        locks = new LocalLocks(store, scheduler, settings);
        locks.start(() -> {
            stacks.removeAbandoned();
            bodies.removeAbandoned();
        });
        scheduler.every(EndedThreads.PERIOD, new EndedThreads(stacks, scheduler));
    }

    /** Blocks until the thread has all the names, or throws with nothing held. */
    public Hold acquire(List<String> names, Options options) {
        return begin(names, options, scheduler.now()).await();
    }

    /** Waits on no thread. The lease is a {@link Hold}. */
    public CompletableFuture<HeldLease> acquireAsync(List<String> names, Options options) {
        return AsyncAcquisition.start(scheduler, wakeUp -> begin(names, options, null, wakeUp, scheduler.now()));
    }

    /** Returns an acquisition for this thread to await, whose time counts from the given instant. */
    public Acquisition begin(List<String> names, Options options, long start) {
        Thread thread = Thread.currentThread();
        Runnable wakeUp = () -> {
            if (!thread.equals(Thread.currentThread())) {
                LockSupport.unpark(thread);
            }
        };
        return begin(names, options, thread, wakeUp, start);
    }

    /** {@code wakeUp} says that it is time for another step, and must not block. */
    Acquisition begin(List<String> names, Options options, @Nullable Thread thread, Runnable wakeUp, long start) {
        Events.Call call = events.call(names, options, name -> thread != null && locks.isHeldBy(name, thread));
        Supplier<Hold> holds = () -> new Hold(names, options, thread, wakeUp, call, locks, stacks, bodies);
        Terms terms = options.terms(settings);
        // Most leases share one copy of their terms.
        return new Acquisition(
                terms.equals(usualTerms) ? usualTerms : terms, locks, holds, start, deadline(options, start));
    }

    public long deadline(Options options, long start) {
        Duration maxWait = options.maxWait();
        return start + (maxWait != null ? maxWait : settings.maxWait()).toNanos();
    }

    /** Returns the holds in whose scope this thread is, innermost first. */
    public List<Hold> holdsOfThisThread() {
        return stacks.holdsOf(Thread.currentThread());
    }

    public Lease current() {
        Hold innermost = stacks.top(Thread.currentThread());
        if (innermost == null) {
            throw new IllegalStateException(
                    "This thread holds no lock: call current() inside a @Locked method or an open lease");
        }
        return new LeaseView(innermost);
    }

    /** The names in use, which also take the store's pushes. */
    public LocalLocks locks() {
        return locks;
    }

    public LockSettings settings() {
        return settings;
    }

    /** Tells whether a listener has a use for {@link Options#body}. */
    public boolean tellsBlocksApart() {
        return events.tellsBlocksApart();
    }

    /** Has shutdown stop this work, at once if it has begun. */
    public void stopAtShutdown(Background work) {
        background.add(work);
        if (locks.isShuttingDown()) {
            work.stop();
        }
    }

    /** Counts what this node keeps in memory. All are zero once every lease is closed and the store has answered. */
    public Census census() {
        return new Census(locks.size() + stacks.size() + backgroundSize(), locks.waiters(), scheduler.pendingTimers());
    }

    private int backgroundSize() {
        return background.stream().mapToInt(Background::size).sum();
    }

    /**
     * The first half of {@link #close}, for a server that takes away what bodies need before it says that the
     * application stops. The last thread to call it can still take locks, as it goes on to run the application's clean-up.
     */
    public synchronized void drain() {
        Thread stopping = Thread.currentThread();
        Predicate<Thread> mayStillWait = thread -> stopping.equals(thread) || isInsideABody(thread);
        if (stage == Stage.RUNNING) {
            awaitBodies(mayStillWait);
            stage = Stage.DRAINED;
        } else if (stage == Stage.DRAINED) {
            locks.beginShutdown(mayStillWait);
        }
    }

    /** Lets all threads take locks again, from a {@link #drain} until the {@link #close}. */
    public synchronized void admitAfterDrain() {
        if (stage == Stage.DRAINED) {
            locks.beginShutdown(thread -> true);
        }
    }

    /**
     * Refuses the waiters that are not inside a body, and waits for the bodies. Whatever is left gets the grace. Leases
     * still open then are lost, but are not released, because their holders may be working: they expire in the store.
     */
    @Override
    public synchronized void close() {
        awaitBodies(this::isInsideABody);
        stage = Stage.CLOSED;
        locks.stop();
    }

    private void awaitBodies(Predicate<Thread> mayStillWait) {
        background.forEach(Background::stop);
        locks.beginShutdown(mayStillWait);
        // Again, for work that was added meanwhile.
        background.forEach(Background::stop);
        if (stage == Stage.RUNNING) {
            endOfShutdownWait = scheduler.now() + settings.shutdownWait().toNanos();
        }
        long grace = settings.grace().toNanos();
        long latest = Math.max(scheduler.now() + grace, endOfShutdownWait);
        BooleanSupplier isIdle = () -> locks.isEmpty() && backgroundSize() == 0 && !bodies.anyRunsElsewhere();
        // A call that had its grant when the stop came starts its body during the first grace.
        do {
            scheduler.await(() -> !bodies.anyRunsElsewhere(), latest, SHUTDOWN_POLL);
            scheduler.await(isIdle, Math.min(latest, scheduler.now() + grace), SHUTDOWN_POLL);
        } while (bodies.anyRunsElsewhere() && scheduler.now() < latest);
    }

    /** A body whose lease was taken on no thread is only on its thread's stack. */
    private boolean isInsideABody(Thread thread) {
        Hold innermost = stacks.top(thread);
        return (innermost != null && innermost.isBody()) || bodies.anyRunsOn(thread);
    }

    private enum Stage {
        RUNNING,
        DRAINED,
        CLOSED
    }

    /**
     * What a node keeps in memory.
     *
     * @param tracked the names, threads, fills and candidates that it is keeping track of
     */
    public record Census(int tracked, int waiters, int timers) {}
}
