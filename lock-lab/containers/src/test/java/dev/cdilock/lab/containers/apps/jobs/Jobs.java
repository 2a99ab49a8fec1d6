package dev.cdilock.lab.containers.apps.jobs;

import dev.cdilock.Locked;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.ejb.Schedule;
import jakarta.ejb.Singleton;

/** Fires every second on every node, so the nodes' firings fall both together and apart. */
@Singleton
@Witnessed
public class Jobs {
    @Schedule(hour = "*", minute = "*", second = "*", persistent = false)
    @Locked(value = "nightly", skipIfBusy = true, minHold = "1h")
    public void nightly() {
        Stage.note("nightly", "ran on " + Witness.NODE);
    }

    @Schedule(hour = "*", minute = "*", second = "*", persistent = false)
    public void unguarded() {
        Stage.note("unguarded", "ran on " + Witness.NODE);
    }
}
