package dev.cdilock.internal.block;

import java.util.List;

/** Finds the application's line that has called into the library. It walks the stack, so it is for warnings only. */
final class CallSite {
    private static final List<String> LIBRARY =
            List.of("dev.cdilock.internal.block.", "dev.cdilock.internal.call.", "dev.cdilock.internal.fence.");

    private CallSite() {}

    static String find() {
        return StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> LIBRARY.stream().noneMatch(frame.getClassName()::startsWith))
                        .findFirst())
                .map(frame -> frame.toStackTraceElement().toString())
                .orElse("an unknown place");
    }
}
