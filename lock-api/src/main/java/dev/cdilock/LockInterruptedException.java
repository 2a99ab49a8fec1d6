package dev.cdilock;

import jakarta.ejb.ApplicationException;

/** The thread was interrupted while it waited for the lock. Nothing is held, and the interrupt flag stays set. */
@ApplicationException(rollback = true)
public final class LockInterruptedException extends LockException {
    private static final long serialVersionUID = 1L;

    public LockInterruptedException(String lockName) {
        super(lockName, "was not granted: the wait was interrupted", null);
    }
}
