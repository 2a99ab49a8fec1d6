package dev.cdilock.internal.fence;

import dev.cdilock.internal.call.CommitGuard;
import dev.cdilock.internal.call.LockedCall;
import dev.cdilock.internal.call.Work;
import dev.cdilock.internal.jta.Transactions;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One fenced call, which raises its fence once in each transaction that it meets. */
final class FencedCall {
    private final LockedCall call;
    private final @Nullable FencedCall outer;
    private final Transactions transactions;
    private final HeldRows rows;
    private final CommitGuard guard;

    /** The keys of the open transactions that it has met. */
    private final Set<Object> met = ConcurrentHashMap.newKeySet();

    private volatile boolean sawTransaction;

    /** @param outer the fenced call in whose body this one runs */
    FencedCall(LockedCall call, @Nullable FencedCall outer, Transactions transactions, HeldRows rows) {
        this.call = call;
        this.outer = outer;
        this.transactions = transactions;
        this.rows = rows;
        guard = new CommitGuard(call, transactions, this::raise);
    }

    <X extends Exception> @Nullable Object aroundBody(Work<X> body) throws X {
        return guard.aroundBody(body);
    }

    /** Ties the thread's transaction to this call and those around it, outermost first, where it is new to them. */
    <X extends Exception> @Nullable Object aroundTransactional(Work<X> method) throws X {
        Object transaction = transactions.currentKey();
        Work<X> guarded = transaction == null || met.contains(transaction) ? method : () -> guard.aroundPart(method);
        return outer == null ? guarded.run() : outer.aroundTransactional(guarded);
    }

    boolean sawTransaction() {
        return sawTransaction;
    }

    private void raise() {
        sawTransaction = true;
        // One that can only roll back needs no fence, and a server may refuse it a connection.
        Object transaction = transactions.currentKey();
        if (transaction == null || !met.add(transaction)) {
            return;
        }
        try {
            rows.raise(call.hold(), () -> met.remove(transaction));
            // The wait for a row may have outlasted the lease.
            call.ensureValid();
        } catch (Throwable failure) {
            // The application may catch the failure, and must not go on to commit with no fence.
            transactions.preventCommit();
            throw failure;
        }
    }
}
