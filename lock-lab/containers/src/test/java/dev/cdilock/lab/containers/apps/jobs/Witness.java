package dev.cdilock.lab.containers.apps.jobs;

import dev.cdilock.lab.containers.apps.stage.Outcome;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.annotation.Priority;
import jakarta.interceptor.AroundTimeout;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;

/** Stands outside the lock and notes how each firing of a timer ended, in the scene named after its method. */
@Witnessed
@Interceptor
@Priority(Interceptor.Priority.PLATFORM_BEFORE + 100)
public class Witness {
    static final String NODE = System.getProperty("cdilock.node-name");

    @AroundTimeout
    Object watch(InvocationContext firing) {
        Stage.note(firing.getMethod().getName(), NODE + " " + Outcome.of(firing::proceed));
        return null;
    }
}
