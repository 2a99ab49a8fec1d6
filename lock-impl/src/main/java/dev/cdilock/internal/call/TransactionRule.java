package dev.cdilock.internal.call;

import dev.cdilock.internal.engine.Engine;
import dev.cdilock.internal.engine.Hold;
import dev.cdilock.internal.fence.Fence;
import dev.cdilock.internal.jta.Transactions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One node's rule for transactions: a lease joins the transaction that its thread has when it is taken, and each one that
 * begins on that thread inside its body. Each lease has a {@link CommitGuard} for that, and this shows them what begins.
 */
public final class TransactionRule {
    private final Engine engine;
    private final Transactions transactions;
    private final Fences fences;
    private final Requests requests;

    /** The open transactions that keep a lease whose call has finished, with the thread that took it. */
    private final Map<Object, Thread> keeping = new ConcurrentHashMap<>();

    public TransactionRule(Engine engine, Transactions transactions, Fences fences, Requests requests) {
        this.engine = engine;
        this.transactions = transactions;
        this.fences = fences;
        this.requests = requests;
    }

    public Transactions transactions() {
        return transactions;
    }

    public Fences fences() {
        return fences;
    }

    public Requests requests() {
        return requests;
    }

    /** Returns the guard of a new call. Only an exclusive lease can guard the database. */
    public CommitGuard guard(LockedCall call, boolean guardsDatabase) {
        boolean isFenced = guardsDatabase && call.hold().options().exclusive();
        CommitGuard guard = new CommitGuard(call, transactions, isFenced ? fences : null, requests, keeping);
        call.hold().joinTransactionsWith(guard);
        return guard;
    }

    /** Runs a method for which the container may just have begun a transaction. */
    public <X extends Exception> @Nullable Object aroundTransactional(Work<X> method) throws X {
        List<CommitGuard> guards = newToTheTransaction();
        if (guards.isEmpty()) {
            return method.run();
        }
        return CommitGuard.aroundPart(guards, method);
    }

    /** Joins a transaction that the thread has just begun. If it throws, the transaction can only roll back. */
    public void transactionBegun() {
        newToTheTransaction().forEach(guard -> guard.joinInside(false));
    }

    /** Tells whether a transaction, perhaps a suspended one, keeps a lease that this thread has given up. */
    public boolean keepsAClosedLease() {
        return keeping.containsValue(Thread.currentThread());
    }

    /** Outermost first. */
    private List<CommitGuard> newToTheTransaction() {
        List<Hold> holds = engine.holdsOfThisThread();
        Object transaction = holds.isEmpty() ? null : transactions.currentKey();
        if (transaction == null) {
            return List.of();
        }
        List<CommitGuard> guards = new ArrayList<>();
        for (int i = holds.size() - 1; i >= 0; i--) {
            if (holds.get(i).transactionJoiner() instanceof CommitGuard guard && guard.awaits(transaction)) {
                guards.add(guard);
            }
        }
        Fence fence = guards.stream().anyMatch(CommitGuard::isFenced) ? fences.find() : null;
        return fence != null && fence.isInOwnTransaction() ? List.of() : guards;
    }
}
