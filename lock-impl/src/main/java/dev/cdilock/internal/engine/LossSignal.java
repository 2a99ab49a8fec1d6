package dev.cdilock.internal.engine;

import dev.cdilock.LockLostException;
import dev.cdilock.internal.time.Scheduler;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells one holder, once, that its lease is lost: by interrupt, by its actions, and to the node's listeners. */
final class LossSignal {
    private final Scheduler scheduler;
    private final Events.Call events;
    private volatile @Nullable Loss loss;

    /** The actions that have not begun. Each callback takes one, so that a spare callback runs none twice. */
    private @Nullable List<Runnable> actions;

    private @Nullable Thread toInterrupt;
    private @Nullable Thread interrupted;
    private boolean armed;
    private boolean announced;

    private record Loss(String name, String reason) {
        LockLostException exception() {
            return new LockLostException(name, reason);
        }
    }

    LossSignal(Scheduler scheduler, Events.Call events, @Nullable Thread toInterrupt) {
        this.scheduler = scheduler;
        this.events = events;
        this.toInterrupt = toInterrupt;
    }

    /** The user has the lease now. A loss before this concerns nobody, unless the lease is handed over anyway. */
    synchronized void arm() {
        armed = true;
        announce();
    }

    synchronized void raise(String name, String reason) {
        if (loss == null) {
            Loss raised = new Loss(name, reason);
            add(() -> events.lost(raised.exception()));
            loss = raised;
        }
        announce();
    }

    synchronized void onLost(Runnable action) {
        add(action);
        if (loss != null) {
            scheduler.callBackUrgently(this::runAnAction);
        }
    }

    private void add(Runnable action) {
        if (actions == null) {
            actions = new ArrayList<>(1);
        }
        actions.add(action);
    }

    /** Does whatever a loss still calls for. */
    synchronized void announce() {
        if (!armed || loss == null || announced) {
            return;
        }
        if (toInterrupt != null) {
            scheduler.at(0, this::interrupt);
        }
        for (int left = actions == null ? 0 : actions.size(); left > 0; left--) {
            scheduler.callBackUrgently(this::runAnAction);
        }
        announced = true;
    }

    private void runAnAction() {
        Runnable action;
        synchronized (this) {
            if (actions == null || actions.isEmpty()) {
                return;
            }
            action = actions.remove(0);
        }
        action.run();
    }

    private synchronized void interrupt() {
        if (toInterrupt != null) {
            interrupted = toInterrupt;
            toInterrupt = null;
            interrupted.interrupt();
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
