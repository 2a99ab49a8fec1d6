package dev.cdilock.lab.containers.apps.missedejb;

import dev.cdilock.Locked;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.ejb.Timeout;
import jakarta.ejb.TimerConfig;
import jakarta.ejb.TimerService;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** A timer that fires once, so that a skip would drop its work with no retry. */
@Stateless
@Path("single")
public class Single {
    @Resource
    TimerService timers;

    @POST
    public String start() {
        timers.createSingleActionTimer(0, new TimerConfig(null, false));
        return "scheduled";
    }

    @Timeout
    @Locked(value = "single", maxWait = "0")
    public void single() {}
}
