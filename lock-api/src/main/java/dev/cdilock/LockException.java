package dev.cdilock;

import jakarta.ejb.ApplicationException;
import org.jspecify.annotations.Nullable;

/** A lock was not granted, or was lost. It reaches the caller of an EJB as itself and rolls its transaction back. */
@ApplicationException(rollback = true)
public abstract class LockException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String lockName;

    LockException(String lockName, String whatHappened, @Nullable Throwable cause) {
        super(oneLine("Lock \"" + lockName + "\" " + whatHappened), cause);
        this.lockName = lockName;
    }

    /** Returns the name of the lock; of several, the one that failed. */
    public String lockName() {
        return lockName;
    }

    /** Names carry users' text, which must not forge a line in a log. */
    private static String oneLine(String message) {
        StringBuilder line = new StringBuilder(message.length());
        for (int i = 0; i < message.length(); i++) {
            char c = message.charAt(i);
            boolean breaks = Character.isISOControl(c) || c == 0x2028 || c == 0x2029;
            line.append(breaks ? "\\u%04x".formatted((int) c) : c);
        }
        return line.toString();
    }
}
