package dev.cdilock.internal.store;

import org.jspecify.annotations.Nullable;

/**
 * Why a call has no result.
 *
 * @param mayHaveRun whether the call may have taken effect, or still may
 * @param lasting whether trying again soon is pointless, as with a wrong password
 */
public record Failure(String reason, @Nullable Throwable cause, boolean mayHaveRun, boolean lasting) implements Answer {
    /** Marks a cause which says that the store had lost its data, so that what it granted must be given back. */
    public interface AfterDataLoss {}
}
