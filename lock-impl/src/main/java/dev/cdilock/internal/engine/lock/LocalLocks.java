package dev.cdilock.internal.engine.lock;

import dev.cdilock.LockException;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.store.Pushes;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.time.Scheduler;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A node's table of the names that it holds, waits for or is releasing, and what they share. Any other name costs nothing. */
public final class LocalLocks implements Pushes {
    private static final long SWEEP_PERIOD = TimeUnit.MILLISECONDS.toNanos(100);

    public final Store store;
    public final Scheduler scheduler;
    public final WaitLimits limits;
    final Rechecks rechecks = new Rechecks();
    final Outages outages;

    /** An {@code Error} has ended a change or a call. It is a field, since the thread may have no stack for a call. */
    public volatile boolean needsSweep;

    private final ConcurrentHashMap<String, LocalLock> byName = new ConcurrentHashMap<>();
    private volatile boolean isStopped;

    /** The threads that may still wait for a name. It is null until shutdown. */
    private volatile @Nullable Predicate<Thread> mayStillWait;

    public LocalLocks(Store store, Scheduler scheduler, LockSettings settings) {
        this.store = store;
        this.scheduler = scheduler;
        limits = WaitLimits.of(settings);
        outages = new Outages(store, settings.maxOutageWait().orElse(null));
    }

    /** Starts the periodic work. {@code afterAnError} runs on the timer, once the damaged names have been reset. */
    public void start(Runnable afterAnError) {
        scheduler.every(SWEEP_PERIOD, () -> {
            if (needsSweep) {
                scheduler.at(0, () -> {
                    forEach(LocalLock::resetIfDamaged);
                    afterAnError.run();
                });
                needsSweep = false;
            }
        });
        if (outages.endWaits()) {
            scheduler.every(Outages.PERIOD, () -> {
                if (!store.isReachable()) {
                    forEach(LocalLock::endOutageWaits);
                }
            });
        }
    }

    public Wait join(String name, Waiter waiter, RoundTrip trip) {
        while (true) {
            LocalLock lock = lockFor(name);
            if (lock.join(waiter, trip)) {
                return new Wait(lock, waiter);
            }
        }
    }

    /** The caller must go on to change it, or a new one would stay in the table. */
    LocalLock lockFor(String name) {
        LocalLock lock = byName.get(name);
        if (lock != null) {
            return lock;
        }
        // Not computeIfAbsent, which a stack overflow can leave with a slot reserved for good.
        LocalLock made = new LocalLock(name, this);
        lock = byName.putIfAbsent(name, made);
        return lock == null ? made : lock;
    }

    void remove(LocalLock lock) {
        byName.remove(lock.name(), lock);
    }

    /** Tells whether the thread could re-enter the name. */
    public boolean isHeldBy(String name, Thread thread) {
        LocalLock lock = byName.get(name);
        return lock != null && lock.isHeldBy(thread);
    }

    /** Unlike {@link #isHeldBy}, it also counts a hold that the thread cannot re-enter. */
    public boolean wasTakenOn(String name, Thread thread) {
        LocalLock lock = byName.get(name);
        return lock != null && lock.wasTakenOn(thread);
    }

    /** Returns the refusal of a caller beyond {@code max-waiters}. */
    public LockException overloaded(String name) {
        LocalLock lock = byName.get(name);
        return lock != null
                ? lock.overloaded()
                : Refusals.tooManyWaiters(name, Refusals.UNKNOWN_HOLDER, limits.maxWaiters());
    }

    public String holderOf(String name) {
        LocalLock lock = byName.get(name);
        return lock != null ? lock.holder() : Refusals.UNKNOWN_HOLDER;
    }

    @Override
    public void offered(String name, String id) {
        ifInUse(name, lock -> lock.offered(id));
    }

    @Override
    public void granted(String name, String id, int attempt, long tokenBase) {
        ifInUse(name, lock -> lock.pushed(id, attempt, tokenBase));
    }

    @Override
    public void revoked(String name, String id) {
        ifInUse(name, lock -> lock.revoked(id));
    }

    @Override
    public void missed() {
        forEach(LocalLock::recheck);
    }

    @Override
    public void primaryChanged() {
        forEach(LocalLock::primaryChanged);
    }

    @Override
    public boolean hasReclaimed() {
        return byName.values().stream().noneMatch(LocalLock::reliesOnAnOldPrimary);
    }

    /** Refuses the waiters of all other threads, now and from now on. The test is made under monitors, and must take none. */
    public void beginShutdown(Predicate<Thread> mayStillWait) {
        this.mayStillWait = mayStillWait;
        forEach(LocalLock::refuseForShutdown);
    }

    /** Loses the leases that are left. They are not released, as their bodies may be running. */
    public void stop() {
        beginShutdown(thread -> false);
        forEach(LocalLock::loseGrants);
        isStopped = true;
    }

    public boolean isShuttingDown() {
        return mayStillWait != null;
    }

    boolean refusesForShutdown(Waiter waiter) {
        Predicate<Thread> exempt = mayStillWait;
        return exempt != null && !exempt.test(waiter.asker);
    }

    /** Tells whether the store answers nothing any more. */
    public boolean isStopped() {
        return isStopped;
    }

    /** It walks the table, since a stack overflow can leave the map's own count wrong. */
    public int size() {
        return byName.values().toArray().length;
    }

    public boolean isEmpty() {
        return !byName.values().iterator().hasNext();
    }

    public int waiters() {
        return byName.values().stream().mapToInt(LocalLock::waiters).sum();
    }

    private void ifInUse(String name, Consumer<LocalLock> action) {
        LocalLock lock = byName.get(name);
        if (lock != null) {
            action.accept(lock);
        }
    }

    private void forEach(Consumer<LocalLock> action) {
        byName.values().forEach(action);
    }
}
