package dev.cdilock.internal.call;

import dev.cdilock.LockLostException;
import dev.cdilock.internal.jta.Transactions;
import org.jspecify.annotations.Nullable;

/** Ties transactions to one call: it keeps its lock until they end, and they commit only under a valid lease. */
public final class CommitGuard {
    private final LockedCall call;
    private final Transactions transactions;
    private final Runnable onJoin;

    public CommitGuard(LockedCall call, Transactions transactions) {
        this(call, transactions, () -> {});
    }

    /** {@code onJoin} runs in each transaction that is tied to the call, before the application's code does. */
    public CommitGuard(LockedCall call, Transactions transactions, Runnable onJoin) {
        this.call = call;
        this.transactions = transactions;
        this.onJoin = onJoin;
    }

    /** Runs the call's body, in whichever transaction the thread has. */
    public <X extends Exception> @Nullable Object aroundBody(Work<X> body) throws X {
        call.hold().joinTransactionsWith(this::joinByHand);
        return around(body, true);
    }

    /** Runs a part of the body that has a transaction of its own. */
    public <X extends Exception> @Nullable Object aroundPart(Work<X> part) throws X {
        return around(part, false);
    }

    /** Does what {@link dev.cdilock.Lease#joinTransaction} says. */
    public void joinByHand() {
        if (!transactions.join(call)) {
            throw new IllegalStateException(
                    "This thread has no transaction to join: call joinTransaction() after begin()");
        }
        try {
            prepare(true);
        } catch (Throwable failure) {
            transactions.preventCommit();
            throw failure;
        }
    }

    private <X extends Exception> @Nullable Object around(Work<X> work, boolean isWholeBody) throws X {
        boolean joined = transactions.join(call);
        Object result;
        try {
            prepare(joined);
            result = work.run();
        } catch (Throwable failure) {
            afterWork(isWholeBody);
            throw failure;
        }
        LockLostException lost = afterWork(isWholeBody);
        if (lost != null) {
            throw lost;
        }
        return result;
    }

    private void prepare(boolean joined) {
        call.ensureValid();
        if (joined) {
            onJoin.run();
        }
    }

    /** Returns the loss if it has cost the work its transaction. */
    private @Nullable LockLostException afterWork(boolean isWholeBody) {
        if (isWholeBody) {
            call.endBody();
        }
        // Joining again puts a check behind the callbacks that the work added, such as a persistence context's flush,
        // and covers a transaction that it began and left open.
        if (!transactions.join(call)) {
            return null;
        }
        LockLostException lost = call.loss();
        if (lost != null) {
            // An exception alone would not do: checked ones, and those in dontRollbackOn, let the transaction commit.
            transactions.preventCommit();
        }
        return lost;
    }
}
