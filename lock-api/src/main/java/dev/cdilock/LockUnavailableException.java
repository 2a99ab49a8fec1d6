package dev.cdilock;

import jakarta.ejb.ApplicationException;
import org.jspecify.annotations.Nullable;

/**
 * Redis could not answer or refused, or this node is shutting down, so the lock was not granted. Or the database could
 * not read or write the lock's {@linkplain Locked#guardsDatabase fence}, so the transaction rolls back.
 */
@ApplicationException(rollback = true)
public final class LockUnavailableException extends LockException {
    private static final long serialVersionUID = 1L;

    public LockUnavailableException(String lockName, String reason, @Nullable Throwable cause) {
        super(lockName, "is unavailable: " + reason, cause);
    }
}
