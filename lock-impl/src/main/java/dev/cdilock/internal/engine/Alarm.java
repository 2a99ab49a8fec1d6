package dev.cdilock.internal.engine;

import dev.cdilock.internal.time.Scheduler;
import org.jspecify.annotations.Nullable;

/** The one timer that a state machine may have running. */
final class Alarm {
    private Scheduler.@Nullable Timer timer;

    void set(Scheduler.Timer next) {
        cancel();
        timer = next;
    }

    boolean isSet() {
        return timer != null;
    }

    void cancel() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }
}
