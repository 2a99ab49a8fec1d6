package dev.cdilock.lab.containers.apps.placement;

import dev.cdilock.lab.containers.apps.stage.Stage;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The body of every method in this package. */
final class Body {
    private Body() {}

    /** Returns how often the most repeated interceptor is on the stack. A second run would re-enter unseen. */
    static String run(String id) {
        Stage.reach(id, "body");
        long most = Stream.of(new Throwable().getStackTrace())
                .filter(frame -> frame.getClassName().matches("dev\\.cdilock\\.internal\\..*Interceptor"))
                .filter(frame -> frame.getMethodName().equals("intercept"))
                .collect(Collectors.groupingBy(StackTraceElement::toString, Collectors.counting()))
                .values()
                .stream()
                .reduce(0L, Math::max);
        return "intercepted " + most;
    }
}
