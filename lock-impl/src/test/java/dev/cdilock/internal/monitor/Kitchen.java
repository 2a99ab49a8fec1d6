package dev.cdilock.internal.monitor;

import dev.cdilock.Locked;
import dev.cdilock.Once;
import jakarta.enterprise.context.ApplicationScoped;

/** The locked methods of an application that has metrics. */
@ApplicationScoped
public class Kitchen {
    @Locked("dish:{id}")
    public void order(String id, Runnable body) {
        body.run();
    }

    @Locked(value = "nightly", skipIfBusy = true, skipIfUnavailable = true)
    public void nightly() {}

    @Once(value = "payment:{id}", remember = "1h")
    public void pay(String id) {}
}
