package dev.cdilock.sample.housekeeping;

import dev.cdilock.Lease;
import dev.cdilock.Locks;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** Every node stands for election, and the leader sweeps. If it dies, another takes over when its lease has ended. */
@ApplicationScoped
class Housekeeper {
    @Inject
    Event<Sweep> sweeps;

    /** The library ends the candidacy when the application stops. */
    void stand(@Observes Startup startup, Locks locks) {
        var unused = locks.named("housekeeping").lead(this::sweepWhileLeading);
    }

    private void sweepWhileLeading(Lease lease) throws InterruptedException {
        while (lease.isValid()) {
            sweeps.fire(new Sweep(Instant.now()));
            TimeUnit.SECONDS.sleep(5);
        }
    }
}
