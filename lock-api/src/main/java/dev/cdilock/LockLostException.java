package dev.cdilock;

import jakarta.ejb.ApplicationException;

/** The lease ended before its holder was done, so someone else may hold the lock now. */
@ApplicationException(rollback = true)
public final class LockLostException extends LockException {
    private static final long serialVersionUID = 1L;

    public LockLostException(String lockName, String reason) {
        super(lockName, "was lost: " + reason, null);
    }
}
