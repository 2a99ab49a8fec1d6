package dev.cdilock.internal.engine;

import dev.cdilock.LockLostException;
import dev.cdilock.internal.time.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tells one holder, once, that its lease is lost: by interrupt, by its actions, and to the node's listeners. */
final class LossSignal {
    private static final long STALL = TimeUnit.MILLISECONDS.toNanos(50);

    private final Scheduler scheduler;
    private final Events.Call events;
    private volatile @Nullable Loss loss;

    /** The actions that have not begun. */
    private @Nullable List<Runnable> actions;

    private volatile @Nullable Thread toInterrupt;
    private @Nullable Thread interrupted;
    private volatile boolean armed;
    private volatile boolean announced;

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
    void arm() {
        armed = true;
        announce();
    }

    void raise(String name, String reason) {
        if (loss == null) {
            record(new Loss(name, reason));
        }
        announce();
    }

    private synchronized void record(Loss raised) {
        if (loss == null) {
            add(() -> events.lost(raised.exception()));
            loss = raised;
        }
    }

    void onLost(Runnable action) {
        add(action);
        if (loss != null) {
            scheduler.callBackUrgently(this::runActions);
        }
    }

    private synchronized void add(Runnable action) {
        if (actions == null) {
            actions = new ArrayList<>(1);
        }
        actions.add(action);
    }

    /** Does whatever a loss still calls for. Doing it twice does no harm. */
    private void announce() {
        if (armed && loss != null && !announced) {
            if (toInterrupt != null) {
                // Not on the timer: an interrupt closes the thread's channel, and so waits for a stalled disk.
                scheduler.callBackUrgently(this::interrupt);
            }
            scheduler.callBackUrgently(this::runActions);
            announced = true;
        }
    }

    /** Runs the actions in order. If one blocks or throws, another thread soon goes on with the rest. */
    private void runActions() {
        while (true) {
            Runnable action;
            boolean isLast;
            synchronized (this) {
                if (actions == null || actions.isEmpty()) {
                    return;
                }
                action = actions.remove(0);
                isLast = actions.isEmpty();
            }
            try {
                if (!isLast) {
                    scheduler.at(scheduler.now() + STALL, () -> scheduler.callBackUrgently(this::runActions));
                }
            } finally {
                action.run();
            }
        }
    }

    private synchronized void interrupt() {
        Thread thread = toInterrupt;
        if (thread != null) {
            interrupted = thread;
            toInterrupt = null;
            thread.interrupt();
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
