package dev.cdilock.internal.engine.lock;

import dev.cdilock.LockException;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.store.Pushes;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.time.Scheduler;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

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

    volatile boolean isShuttingDown;

    private final ConcurrentHashMap<String, LocalLock> byName = new ConcurrentHashMap<>();
    private volatile boolean isStopped;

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

    /** Returns the lock that has settled or queued the waiter. */
    public LocalLock join(String name, Waiter waiter, long roundTripNanos) {
        while (true) {
            LocalLock lock = byName.get(name);
            if (lock == null) {
                // Not computeIfAbsent, which a stack overflow can leave with a slot reserved for good.
                LocalLock made = new LocalLock(name, this);
                lock = byName.putIfAbsent(name, made);
                lock = lock == null ? made : lock;
            }
            if (lock.join(waiter, roundTripNanos)) {
                return lock;
            }
        }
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

    /** Refuses all who wait, now and from now on. */
    public void beginShutdown() {
        isShuttingDown = true;
        forEach(LocalLock::refuseWaiters);
    }

    /** Loses the leases that are left. They are not released, as their bodies may be running. */
    public void stop() {
        forEach(LocalLock::loseGrants);
        isStopped = true;
    }

    public boolean isShuttingDown() {
        return isShuttingDown;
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
