package dev.cdilock.internal.engine;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Finishes, on the timer thread, what errors have left undone. If it meets one itself, it goes on at its next run. */
final class Repairs implements Runnable {
    static final long PERIOD = TimeUnit.MILLISECONDS.toNanos(100);

    private final Damage damage;
    private final LocalLocks locks;
    private final HoldStacks stacks;

    Repairs(Damage damage, LocalLocks locks, HoldStacks stacks) {
        this.damage = damage;
        this.locks = locks;
        this.stacks = stacks;
    }

    @Override
    public void run() {
        if (!damage.found) {
            return;
        }
        damage.found = false;
        Caller caller = null;
        try {
            for (LocalLock lock : locks.all()) {
                lock.repair();
            }
            stacks.removeAbandoned();
            while ((caller = takeCaller()) != null) {
                caller.repair();
            }
        } catch (Throwable error) {
            if (caller != null) {
                caller.requestRepair();
            }
            damage.found = true;
            throw error;
        }
    }

    private @Nullable Caller takeCaller() {
        synchronized (damage) {
            Caller first = damage.callers;
            if (first != null) {
                damage.callers = first.nextToRepair;
                first.nextToRepair = null;
                first.awaitsRepair = false;
            }
            return first;
        }
    }
}
