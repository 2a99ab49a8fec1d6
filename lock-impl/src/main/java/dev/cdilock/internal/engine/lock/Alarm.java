package dev.cdilock.internal.engine.lock;

import dev.cdilock.internal.time.Scheduler;
import org.jspecify.annotations.Nullable;

/** The one timer that a state machine may have running. */
public final class Alarm {
    private Scheduler.@Nullable Timer timer;

    public void set(Scheduler.Timer next) {
        cancel();
        timer = next;
    }

    boolean isSet() {
        return timer != null;
    }

    public void cancel() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }
}
