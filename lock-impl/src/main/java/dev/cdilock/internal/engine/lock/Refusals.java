package dev.cdilock.internal.engine.lock;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Names;
import dev.cdilock.internal.store.Terms;
import org.jspecify.annotations.Nullable;

/** The exceptions that end a wait, each in one wording. */
public final class Refusals {
    static final String UNKNOWN_HOLDER = "another caller";

    private Refusals() {}

    public static LockBusyException busy(String name, String holder) {
        return new LockBusyException(name, holder, "maxWait is over");
    }

    public static LockBusyException busyForItsOwnThread(LockBusyException busy) {
        return new LockBusyException(
                busy.lockName(),
                busy.holder(),
                "the calling thread took it itself, as a HeldLease that is still open or in another request, and"
                        + " cannot re-enter that. To nest locks, take the outer one with call, run or asLock()");
    }

    static LockBusyException tooManyWaiters(String name, String holder, int maxWaiters) {
        return new LockBusyException(
                name, holder, maxWaiters + " callers in this node wait for it (cdilock.max-waiters)");
    }

    public static LockUnavailableException unavailable(String name, @Nullable Failure failure) {
        return failure == null
                ? new LockUnavailableException(name, "Redis did not answer in time", null)
                : new LockUnavailableException(name, failure.reason(), failure.cause());
    }

    static LockUnavailableException outage(String name, Failure failure) {
        return new LockUnavailableException(
                name, failure.reason() + " (cdilock.max-outage-wait is over)", failure.cause());
    }

    public static LockUnavailableException shuttingDown(String name) {
        return new LockUnavailableException(name, "this node is shutting down", null);
    }

    static IllegalStateException strongerMode(String name, int heldPermits, int heldTake, Terms wanted) {
        return new IllegalStateException("This thread holds " + Names.quoted(name) + " as "
                + mode(heldPermits, heldTake) + " and asks for it as " + mode(wanted.permits(), wanted.take())
                + ", so it would wait for itself: take the stronger mode first");
    }

    public static IllegalStateException notTheOnlyHold(String name) {
        return new IllegalStateException("This thread has another hold on " + Names.quoted(name)
                + ", which may count on being exclusive: close that one before downgrade()");
    }

    private static String mode(int permits, int take) {
        return permits == Terms.SHARED ? "shared" : permits == Terms.EXCLUSIVE ? "exclusive" : take + " of " + permits;
    }
}
