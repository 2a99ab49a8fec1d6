package dev.cdilock.lab.containers.apps.rolling;

import dev.cdilock.Lease;
import dev.cdilock.Locks;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import java.util.concurrent.CountDownLatch;

/** A leader that needs two seconds to hand over, which is twice the grace. */
@ApplicationScoped
public class Foreman {
    void stand(@Observes Startup event, Locks locks) {
        var unused = locks.named("foreman").lead(Foreman::serve);
    }

    private static void serve(Lease lease) throws InterruptedException {
        Stage.note("rolling", "leader in " + Sale.NODE);
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException stop) {
            Thread.sleep(2_000);
            Stage.note("rolling", (lease.isValid() ? "leader out " : "lost the lead ") + Sale.NODE);
        }
    }
}
