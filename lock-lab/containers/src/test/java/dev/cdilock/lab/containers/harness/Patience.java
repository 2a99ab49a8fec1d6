package dev.cdilock.lab.containers.harness;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** How long tests wait. The limits are met only by a failure, so they are generous. */
public final class Patience {
    static final Duration FOR_A_CALL = Duration.ofMinutes(2);

    private Patience() {}

    public static ConditionFactory await(String what) {
        return Awaitility.await(what)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofMinutes(1));
    }
}
