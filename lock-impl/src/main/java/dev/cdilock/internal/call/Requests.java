package dev.cdilock.internal.call;

import org.jspecify.annotations.Nullable;

/** Tells apart the requests that a pooled thread serves one after another. */
@FunctionalInterface
public interface Requests {
    /** Returns an object that stands for the thread's request; null if it serves none. It neither blocks nor throws. */
    @Nullable
    Object current();

    /** Tells whether the thread still serves this request. Outside any, the thread itself is all that can be known. */
    default boolean isStill(@Nullable Object request) {
        return request == null || request.equals(current());
    }
}
