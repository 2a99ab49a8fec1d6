package dev.cdilock.internal.engine;

import dev.cdilock.LockLostException;
import dev.cdilock.internal.time.Scheduler;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells one holder, once, that its lease is lost: by interrupt, by its actions, and to the node's listeners. */
final class LossSignal {
    private final Scheduler scheduler;
    private final Events.Call call;
    private volatile @Nullable Loss loss;
    private @Nullable List<Runnable> actions;
    private @Nullable Thread toInterrupt;
    private @Nullable Thread interrupted;
    private boolean armed;

    private record Loss(String name, String reason) {
        LockLostException exception() {
            return new LockLostException(name, reason);
        }
    }

    LossSignal(Scheduler scheduler, Events.Call call, @Nullable Thread toInterrupt) {
        this.scheduler = scheduler;
        this.call = call;
        this.toInterrupt = toInterrupt;
    }

    /** The caller has the lease now. A loss before this concerns nobody, unless the lease is handed over anyway. */
    synchronized void arm() {
        armed = true;
        announce();
    }

    synchronized void raise(String name, String reason) {
        if (loss == null) {
            loss = new Loss(name, reason);
            announce();
        }
    }

    private void announce() {
        Loss raised = loss;
        if (!armed || raised == null) {
            return;
        }
        if (toInterrupt != null) {
            scheduler.at(0, this::interrupt);
        }
        if (actions != null) {
            actions.forEach(scheduler::callBack);
            actions = null;
        }
        scheduler.callBack(() -> call.lost(raised.exception()));
    }

    synchronized void onLost(Runnable action) {
        if (loss != null) {
            scheduler.callBack(action);
        } else {
            if (actions == null) {
                actions = new ArrayList<>(1);
            }
            actions.add(action);
        }
    }

    private synchronized void interrupt() {
        if (toInterrupt != null) {
            interrupted = toInterrupt;
            toInterrupt.interrupt();
        }
    }

    /** After this no interrupt comes, and none of ours is left to hit the commit or the thread's next task. */
    synchronized void stopInterrupting() {
        toInterrupt = null;
        if (Thread.currentThread().equals(interrupted)) {
            interrupted = null;
            Thread.interrupted();
        }
    }

    boolean isRaised() {
        return loss != null;
    }

    @Nullable
    LockLostException exception() {
        Loss raised = loss;
        return raised == null ? null : raised.exception();
    }
}
