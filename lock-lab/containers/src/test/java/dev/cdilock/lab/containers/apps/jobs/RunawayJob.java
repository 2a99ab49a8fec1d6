package dev.cdilock.lab.containers.apps.jobs;

import dev.cdilock.Locked;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.ejb.Timeout;
import jakarta.ejb.TimerConfig;
import jakarta.ejb.TimerService;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.concurrent.CountDownLatch;

/** A job that would never end, on a timer that fires once. */
@Stateless
@Witnessed
@Path("runaway")
public class RunawayJob {
    @Resource
    TimerService timers;

    @POST
    public String schedule() {
        timers.createSingleActionTimer(0, new TimerConfig(null, false));
        return "scheduled";
    }

    @Timeout
    @Locked(value = "runaway", maxHold = "2s", interruptOnLoss = true)
    public void runaway() {
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            Stage.note("runaway", "interrupted");
        }
    }
}
