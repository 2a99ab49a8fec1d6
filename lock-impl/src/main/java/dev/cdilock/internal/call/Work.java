package dev.cdilock.internal.call;

import org.jspecify.annotations.Nullable;

/** The application's code: the rest of an interceptor chain, or a block. */
@FunctionalInterface
public interface Work<X extends Exception> {
    @Nullable
    Object run() throws X;
}
