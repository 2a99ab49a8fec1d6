package dev.cdilock.lab.containers.apps.missedejb;

import dev.cdilock.Locked;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.Resource;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.ejb.Timeout;
import jakarta.ejb.TimerConfig;
import jakarta.ejb.TimerService;

/** A timer of which no annotation says that it repeats. */
@Singleton
@Startup
public class Interval {
    @Resource
    TimerService timers;

    @PostConstruct
    void start() {
        timers.createIntervalTimer(1_000, 1_000, new TimerConfig(null, false));
    }

    @Timeout
    @Locked(value = "interval", maxWait = "0")
    public void interval() {
        Stage.note("interval", "ran");
    }
}
