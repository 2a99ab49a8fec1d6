package dev.cdilock;

import jakarta.ejb.ApplicationException;

/** Others held the lock for all of {@code maxWait}, or too many callers in this node wait for it already. */
@ApplicationException(rollback = true)
public final class LockBusyException extends LockException {
    private static final long serialVersionUID = 1L;

    private final String holder;

    public LockBusyException(String lockName, String holder, String reason) {
        super(lockName, "is busy, held by " + holder + ": " + reason, null);
        this.holder = holder;
    }

    /** Describes, for people, the node and method that held the lock when this node last heard. */
    public String holder() {
        return holder;
    }
}
