package dev.cdilock.internal.engine;

import dev.cdilock.HeldLease;
import dev.cdilock.Lease;
import dev.cdilock.LockListener;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.Locks;
import dev.cdilock.internal.store.Names;
import dev.cdilock.internal.store.Pushes;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.time.Initializers;
import dev.cdilock.internal.time.Scheduler;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/**
 * One node's locks.
 *
 * <p>An {@link Acquisition} takes its names one by one. For each it puts a {@link Waiter} in that name's {@link
 * LocalLock}, which sends a {@link Bid} to the store. A bid that wins becomes a {@link Grant}, which is renewed until it
 * is lost or a {@link Release} ends it. The user gets a {@link Hold} on the grants.
 *
 * <p>The monitors of callers, the scheduler and the store are taken inside a lock's, never around one.
 */
public final class Engine implements Locks, Pushes, AutoCloseable {
    private static final long SHUTDOWN_POLL = TimeUnit.MILLISECONDS.toNanos(2);

    final Acquisitions acquisitions;
    private final Scheduler scheduler;
    private final long grace;
    private final Lifecycle lifecycle = new Lifecycle();
    private final HoldStacks stacks = new HoldStacks();
    private final Flights flights = new Flights();
    private final List<EndlessHolders> endlessHolders = new CopyOnWriteArrayList<>();
    private final LocalLocks locks;
    private final Fills fills;

    public Engine(Store store, Scheduler scheduler, LockSettings settings, List<LockListener> listeners) {
        Initializers.run(Preload.CLASSES);
        this.scheduler = scheduler;
        grace = settings.grace().toNanos();
        WaitLimits limits = WaitLimits.of(settings);
        LeaseLimits leases = LeaseLimits.of(settings);
        Damage damage = new Damage();
        Events events = new Events(listeners, scheduler);
        Outages outages = new Outages(store, settings.maxOutageWait().orElse(null));
        NodeParts node = new NodeParts(store, scheduler, limits, lifecycle, new Rechecks(), damage, outages);
        locks = new LocalLocks(node);
        acquisitions = new Acquisitions(locks, stacks, events, leases, node);
        fills = new Fills(acquisitions, locks, flights, scheduler, limits);
        scheduler.every(Repairs.PERIOD, new Repairs(damage, locks, stacks));
        scheduler.every(EndedThreads.PERIOD, new EndedThreads(stacks, scheduler));
        if (outages.endWaits()) {
            scheduler.every(Outages.PERIOD, () -> {
                if (!store.isReachable()) {
                    locks.all().forEach(LocalLock::endOutageWaits);
                }
            });
        }
    }

    @Override
    public LockRequest named(String... names) {
        return request(Arrays.asList(names), Options.DEFAULTS);
    }

    LockRequest request(List<String> names, Options options) {
        return new Request(acquisitions, fills, scheduler, Names.of(names), options);
    }

    /** Blocks as {@link LockRequest#acquire} does. */
    public Hold acquire(List<String> names, Options options) {
        return acquisitions.acquire(Names.of(names), options);
    }

    /** Waits on no thread, as {@link LockRequest#acquireAsync} does. The lease is a {@link Hold}. */
    public CompletionStage<HeldLease> acquireAsync(List<String> names, Options options) {
        return request(names, options).acquireAsync();
    }

    /** Returns the holds in whose scope this thread is, innermost first. */
    public List<Hold> holdsOfThisThread() {
        return stacks.liveHoldsOf(Thread.currentThread());
    }

    /** Tells whether this thread has taken one of the names, even if it cannot re-enter it. */
    public boolean wasAnyTakenOnThisThread(List<String> names) {
        return names.stream()
                .map(locks::find)
                .anyMatch(lock -> lock != null && lock.wasTakenOn(Thread.currentThread()));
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

    @Override
    public void offered(String name, String id) {
        LocalLock lock = locks.find(name);
        if (lock != null) {
            lock.offered(id);
        }
    }

    @Override
    public void granted(String name, String id, int attempt, long tokenBase) {
        LocalLock lock = locks.find(name);
        if (lock != null) {
            lock.pushed(id, attempt, tokenBase);
        }
    }

    @Override
    public void revoked(String name, String id) {
        LocalLock lock = locks.find(name);
        if (lock != null) {
            lock.revoked(id);
        }
    }

    @Override
    public void missed() {
        locks.all().forEach(LocalLock::recheck);
    }

    @Override
    public void primaryChanged() {
        locks.all().forEach(LocalLock::primaryChanged);
    }

    @Override
    public boolean hasReclaimed() {
        for (LocalLock lock : locks.all()) {
            if (lock.reliesOnAnOldPrimary()) {
                return false;
            }
        }
        return true;
    }

    /** Has shutdown stop these holders, at once if it has begun. */
    public void stopAtShutdown(EndlessHolders holders) {
        endlessHolders.add(holders);
        if (lifecycle.isShuttingDown()) {
            holders.stop();
        }
    }

    /** How long shutdown waits for a holder. */
    public Duration grace() {
        return Duration.ofNanos(grace);
    }

    /** Counts what this node keeps in memory. All are zero once every lease is closed and the store has answered. */
    public Census census() {
        int tracked = flights.size() + stacks.size();
        int waiters = 0;
        for (LocalLock lock : locks.all()) {
            tracked++;
            waiters += lock.waiters();
        }
        return new Census(tracked, waiters, scheduler.pendingTimers());
    }

    /**
     * Fails the waiters at once and gives holders the grace to finish. Leases still open then are lost, but are not
     * released, because their bodies may be running: they expire in the store.
     */
    @Override
    public void close() {
        lifecycle.advanceTo(Lifecycle.State.SHUTTING_DOWN);
        endlessHolders.forEach(EndlessHolders::stop);
        locks.all().forEach(LocalLock::refuseWaiters);
        flights.endAll();
        scheduler.await(this::hasNoHolder, scheduler.now() + grace, SHUTDOWN_POLL);
        locks.all().forEach(LocalLock::loseGrants);
        lifecycle.advanceTo(Lifecycle.State.STOPPED);
    }

    private boolean hasNoHolder() {
        return locks.isEmpty() && endlessHolders.stream().allMatch(EndlessHolders::haveEnded);
    }

    /**
     * What a node keeps in memory.
     *
     * @param tracked the names, fills and threads that it is keeping track of
     */
    public record Census(int tracked, int waiters, int timers) {}
}
