package dev.cdilock.lab.containers.apps.missedejb;

import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.interceptor.AroundTimeout;
import jakarta.interceptor.InvocationContext;

/** Stands outside the lock and notes what a firing throws at the server, which may not log it. */
public class Failures {
    @AroundTimeout
    Object watch(InvocationContext firing) throws Exception {
        try {
            return firing.proceed();
        } catch (RuntimeException e) {
            Stage.note(firing.getMethod().getName(), "threw " + e);
            throw e;
        }
    }
}
