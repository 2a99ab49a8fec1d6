package dev.cdilock.internal.cdi.intercept;

import jakarta.ejb.EJBException;
import jakarta.ejb.Timer;
import jakarta.interceptor.InvocationContext;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.time.Instant;
import java.util.Arrays;

/** Recognises a firing of a repeating timer or schedule, which a server may end for good if the firing throws. */
final class Timers {
    private static final String ASYNCHRONOUS = "jakarta.enterprise.concurrent.Asynchronous";

    private Timers() {}

    /** Ask before the wait for the lock, during which the next timeout may pass. */
    static boolean firesAgain(InvocationContext invocation) {
        return invocation.getTimer() != null && Ejb.firesAgain(invocation.getTimer());
    }

    /** Tells whether every call of the method starts a schedule. {@code runAt} is new in Jakarta Concurrency 3.1. */
    static boolean hasRunAt(Method method) {
        return Arrays.stream(method.getAnnotations())
                .filter(annotation -> annotation.annotationType().getName().equals(ASYNCHRONOUS))
                .anyMatch(Timers::hasRunAt);
    }

    private static boolean hasRunAt(Annotation asynchronous) {
        try {
            return ((Object[]) asynchronous.annotationType().getMethod("runAt").invoke(asynchronous)).length > 0;
        } catch (ReflectiveOperationException older) {
            return false;
        }
    }

    /** Apart, so that the rest loads without the EJB API. */
    private static final class Ejb {
        /** For a timer that fires once, some servers throw, and others give the time of this firing. */
        static boolean firesAgain(Object firing) {
            try {
                return firing instanceof Timer timer
                        && timer.getNextTimeout().toInstant().isAfter(Instant.now());
            } catch (EJBException noMoreTimeouts) {
                return false;
            }
        }
    }
}
