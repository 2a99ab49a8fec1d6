package dev.cdilock;

import jakarta.ejb.ApplicationException;
import org.jspecify.annotations.Nullable;

/** Redis could not answer or refused, or this node is shutting down. The lock was not granted. */
@ApplicationException(rollback = true)
public final class LockUnavailableException extends LockException {
    private static final long serialVersionUID = 1L;

    public LockUnavailableException(String lockName, String reason, @Nullable Throwable cause) {
        super(lockName, "is unavailable: " + reason, cause);
    }
}
