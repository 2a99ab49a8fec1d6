package dev.cdilock.lab.containers.apps.missed;

import dev.cdilock.Locked;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.ejb.Schedule;
import jakarta.ejb.Stateless;

/** A repeating timer that asks for no skip. On Quarkus it is a {@code @Scheduled} job. */
@Stateless
public class Calendar {
    @Schedule(hour = "*", minute = "*", second = "*", persistent = false)
    @Locked(value = "calendar", maxWait = "0")
    public void calendar() {
        Stage.note("calendar", "ran");
    }
}
