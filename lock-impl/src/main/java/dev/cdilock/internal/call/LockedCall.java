package dev.cdilock.internal.call;

import dev.cdilock.LockLostException;
import dev.cdilock.internal.engine.Hold;
import dev.cdilock.internal.jta.Participant;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One call of a locked method or block, from its grant to its release.
 *
 * <p>The hold has keepers: the call itself, until it returns or its stage ends, and each transaction that its body ran
 * in, until that ends. They finish in any order and on any thread, and the last one releases. So a transaction that is
 * open on return delays the release, and one that a timeout ends early does not hasten it.
 *
 * <p>The caller hears of a loss when the call finishes, unless a transaction has committed under the hold: a caller who
 * was told that committed work failed would repeat it.
 */
public final class LockedCall implements Participant {
    private static final System.Logger LOG = System.getLogger(LockedCall.class.getName());

    /** Whether the call itself has stopped keeping the hold. It is a field, since a full stack allows no call. */
    private volatile boolean isFinished;

    private final Hold hold;
    private final AtomicInteger keepers = new AtomicInteger(1);
    private volatile @Nullable Runnable whenOnlyKept;
    private volatile boolean isDowngradeDue;

    /** What runs under a hold. Make it before the acquire, so that nothing can fail between that and {@link #run}. */
    public interface Invocation<X extends Exception> {
        @Nullable
        Object body(LockedCall call) throws X;

        /** Calls {@link #returned} or {@link #returnedStage}, and returns what the caller gets. */
        @Nullable
        Object finish(LockedCall call, @Nullable Object result);
    }

    public LockedCall(Hold hold) {
        this.hold = hold;
    }

    /** Runs the invocation, and sees to it that the hold ends whatever is thrown. */
    public static <X extends Exception> @Nullable Object run(Hold hold, Invocation<X> invocation) throws X {
        LockedCall call = null;
        try {
            hold.beginBody();
            call = new LockedCall(hold);
            Object result;
            try {
                result = invocation.body(call);
            } catch (Throwable failure) {
                call.threw(failure);
                throw failure;
            }
            return invocation.finish(call, result);
        } catch (Throwable failure) {
            if (call == null || !call.isFinished) {
                // The stack or the heap is too full to release it here.
                hold.abandon();
            }
            throw failure;
        }
    }

    /** Returns a future for {@link #returnedStage}. A managed executor's passes its executor and context on to it. */
    public static CompletableFuture<Object> futureLike(CompletionStage<?> stage) {
        return stage instanceof CompletableFuture<?> future
                ? future.toCompletableFuture().newIncompleteFuture()
                : new CompletableFuture<>();
    }

    public Hold hold() {
        return hold;
    }

    /** Says what to do if the call finishes while a transaction keeps its hold. It runs on the finishing thread. */
    void whenOnlyKept(Runnable action) {
        whenOnlyKept = action;
    }

    /** Downgrades the hold once no transaction keeps it, since readers must not enter before the commit. */
    public void downgrade() {
        if (keepers.get() > 1 && !isFinished) {
            hold.ensureValid();
            hold.requireDowngradable();
            isDowngradeDue = true;
            if (keepers.get() > 1) {
                return;
            }
        }
        hold.downgrade();
    }

    @Override
    public void transactionJoined() {
        keepers.incrementAndGet();
    }

    /** Like {@link #transactionJoined}, unless the last keeper has left. Returns whether it has added one. */
    boolean keepIfStillKept() {
        return keepers.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    @Override
    public void beforeCommit() {
        hold.ensureValid();
    }

    @Override
    public void transactionEnded(boolean committed) {
        try {
            if (committed) {
                hold.markCommitted();
            }
        } finally {
            int left = keepers.decrementAndGet();
            if (left == 0) {
                unlessCommitted(hold.release());
            } else if (left == 1 && isDowngradeDue && !isFinished) {
                downgradeIfStillPossible();
            }
        }
    }

    private void downgradeIfStillPossible() {
        try {
            hold.downgrade();
        } catch (LockLostException | IllegalStateException lostOrReentered) {
            // The close reports a loss, and a hold that stays exclusive lets nobody in too soon.
        }
    }

    /** From here on a loss interrupts nothing, since that would upset the commit, the rollback or the caller. */
    void endBody() {
        hold.endBody();
    }

    /** Finishes a call that returned its result, or throws the loss. */
    public void returned() {
        leaveScope();
        LockLostException lost = finish();
        if (lost != null) {
            throw lost;
        }
    }

    /** Like {@link #returned}, for a stranger to the transactions that have committed, whose own work may have none. */
    public void closedElsewhere() {
        leaveScope();
        LockLostException lost = stopKeeping();
        if (lost != null) {
            throw lost;
        }
    }

    private void leaveScope() {
        hold.leaveStack();
        Runnable action = whenOnlyKept;
        if (action != null && keepers.get() > 1) {
            action.run();
        }
    }

    /** Finishes a call that threw. A loss goes under its exception. */
    private void threw(Throwable failure) {
        leaveScope();
        suppress(failure, finish());
    }

    /**
     * Finishes the call when its stage ends, and then completes the caller's future. The two are not chained, since
     * cancelling a dependent stage would skip the release, and cancelling the body's would release under its work.
     */
    public <T> void returnedStage(CompletionStage<? extends T> stage, CompletableFuture<T> callers) {
        leaveScope();
        AtomicBoolean ended = new AtomicBoolean();
        stage.whenComplete((value, failure) -> {
            ended.set(true);
            LockLostException lost;
            try {
                lost = finish();
            } catch (Throwable error) {
                hold.abandon();
                callers.completeExceptionally(error);
                return;
            }
            if (failure != null) {
                Throwable cause = failure instanceof CompletionException ? failure.getCause() : null;
                suppress(cause != null ? cause : failure, lost);
                callers.completeExceptionally(failure);
            } else if (lost != null) {
                callers.completeExceptionally(lost);
            } else {
                callers.complete(value);
            }
        });
        // After a stage that was complete already, the thread may re-enter until its transaction ends.
        if (!ended.get()) {
            hold.leaveThread();
        }
    }

    /** Returns the loss, if the lease is lost. */
    @Nullable
    LockLostException loss() {
        try {
            hold.ensureValid();
            return null;
        } catch (LockLostException lost) {
            return lost;
        }
    }

    private @Nullable LockLostException finish() {
        return unlessCommitted(stopKeeping());
    }

    private @Nullable LockLostException stopKeeping() {
        // Looked at while still a keeper: once another has released, a sound lease is not valid either.
        LockLostException lostSoFar = keepers.get() > 1 ? loss() : null;
        LockLostException lost = keepers.decrementAndGet() == 0 ? hold.release() : lostSoFar;
        isFinished = true;
        return lost;
    }

    private @Nullable LockLostException unlessCommitted(@Nullable LockLostException lost) {
        if (lost == null || !hold.committed()) {
            return lost;
        }
        LOG.log(
                System.Logger.Level.WARNING,
                lost.getMessage() + ". A transaction has committed under it, so the release reports no failure");
        return null;
    }

    private static void suppress(Throwable failure, @Nullable LockLostException lost) {
        if (lost != null
                && !reports(failure, lost)
                && Arrays.stream(failure.getSuppressed()).noneMatch(other -> reports(other, lost))) {
            failure.addSuppressed(lost);
        }
    }

    private static boolean reports(Throwable failure, LockLostException lost) {
        return failure instanceof LockLostException other && other.lockName().equals(lost.lockName());
    }
}
