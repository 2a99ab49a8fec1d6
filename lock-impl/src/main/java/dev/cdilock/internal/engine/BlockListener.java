package dev.cdilock.internal.engine;

import dev.cdilock.LockListener;
import org.jspecify.annotations.Nullable;

/** A listener that tells apart the calls through {@code Locks}, which all have one template. */
public interface BlockListener extends LockListener {
    /**
     * Returns one more listener for a call that this thread is about to make, or null once it has stopped.
     *
     * @param body the class of the block's lambda, or null for a lease that its caller closes
     */
    @Nullable
    LockListener forBlock(@Nullable Class<?> body);
}
