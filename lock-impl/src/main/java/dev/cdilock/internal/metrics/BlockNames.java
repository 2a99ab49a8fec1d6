package dev.cdilock.internal.metrics;

import java.util.HashSet;
import java.util.Set;

/**
 * Names a block after its place in the code, such as {@code Kitchen#order}. No part of a lock's name would do, since any
 * of it may be a user's data.
 *
 * <p>Each lambda has a class of its own, so the stack is read only at a block's first call.
 */
final class BlockNames extends ClassValue<String> {
    /** Only code that makes classes as it runs should come near it. */
    static final int MOST = 200;

    /** What a compiler or a container adds to a class's name for a lambda, an anonymous class or a proxy. */
    private static final String GENERATED = "(?<=[^.])\\$(\\$|\\d|Proxy\\$).*";

    private final Set<String> given = new HashSet<>();

    @Override
    protected String computeValue(Class<?> body) {
        String owner = body.getName().replaceFirst(GENERATED, "");
        String method = StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> frame.getClassName().equals(owner))
                        .findFirst())
                .map(frame -> "#" + frame.getMethodName().replaceFirst("^lambda\\$([^$]+).*", "$1"))
                .orElse("");
        return bounded(owner.substring(owner.lastIndexOf('.') + 1) + method);
    }

    private synchronized String bounded(String name) {
        if (given.size() < MOST) {
            given.add(name);
        }
        return given.contains(name) ? name : "other";
    }
}
