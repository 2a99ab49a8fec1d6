package dev.cdilock.internal.bytecode;

import java.util.Set;
import java.util.regex.Pattern;

/** When a call is made, as seen from the method through which a call entered the object. */
public enum Timing {
    /** Before it ends. Other code that is handed a lambda or a nested object is taken to use it there and then. */
    DURING,
    /** In a lambda or a nested object that is returned, kept in a field or handed to another thread, so perhaps after the method has ended. */
    AFTERWARDS;

    private static final Pattern CONCURRENT =
            Pattern.compile("(java\\.util|jakarta\\.enterprise)\\.concurrent\\..*|java\\.util\\.Timer|.*Executor");
    private static final Pattern HANDS_OVER = Pattern.compile("execute|submit|schedule.*|.*Async|then.*|whenComplete");
    private static final Set<String> WAITS = Set.of("get", "join", "await", "awaitTermination", "close");
    private static final Pattern AWAITED =
            Pattern.compile("java\\.lang\\.Thread|java\\.util\\.concurrent\\.\\w*(Future|Task|Latch|ExecutorService)");

    /** Returns when the code of a lambda or a nested object runs, if the body that makes it runs at this time. */
    Timing of(Call maker, Body body, boolean isEntry) {
        Value made = maker.result();
        boolean outlives = (isEntry && body.returned().contains(made))
                || body.stores().stream().anyMatch(store -> store.value().equals(made))
                || (body.calls().stream()
                                .anyMatch(call ->
                                        handsOver(call) && call.operands().contains(made))
                        && body.calls().stream().noneMatch(Timing::waits));
        return outlives ? AFTERWARDS : this;
    }

    private static boolean handsOver(Call call) {
        return call.owner().matches("java\\.lang\\.Thread(\\$.*)?")
                || (CONCURRENT.matcher(call.owner()).matches()
                        && HANDS_OVER.matcher(call.name()).matches());
    }

    private static boolean waits(Call call) {
        return WAITS.contains(call.name()) && AWAITED.matcher(call.owner()).matches();
    }
}
