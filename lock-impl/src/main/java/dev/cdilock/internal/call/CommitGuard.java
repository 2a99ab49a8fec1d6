package dev.cdilock.internal.call;

import dev.cdilock.LockLostException;
import dev.cdilock.internal.engine.TransactionJoiner;
import dev.cdilock.internal.fence.Fence;
import dev.cdilock.internal.jta.Participant;
import dev.cdilock.internal.jta.Transactions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Ties transactions to one call: it keeps its lock until they end, they commit only under a valid lease, and they are
 * fenced if the call guards the database. Every failure here leaves the transaction unable to commit, since the
 * application may catch it.
 */
public final class CommitGuard implements TransactionJoiner {
    private final LockedCall call;
    private final Transactions transactions;
    private final Requests requests;
    private final Thread taker = Thread.currentThread();
    private final Map<Object, Thread> keeping;

    /** The open transactions that have joined, and whether a method's interceptor checks each after its work. */
    private final Map<Object, Boolean> joined = new HashMap<>(2);

    private volatile @Nullable Fences fences;
    private volatile boolean isInBody;
    private volatile boolean isOpenLease;
    private volatile @Nullable Object request;

    /** The caller's transaction, while it is not yet known whether that will join. */
    private volatile @Nullable Object postponed;

    /** @param keeping the node's open transactions that keep a lease whose call has finished, with its thread */
    CommitGuard(
            LockedCall call,
            Transactions transactions,
            @Nullable Fences fences,
            Requests requests,
            Map<Object, Thread> keeping) {
        this.call = call;
        this.transactions = transactions;
        this.fences = fences;
        this.requests = requests;
        this.keeping = keeping;
        call.whenOnlyKept(this::onlyKept);
    }

    /** Runs the call's body, in whichever transaction the thread has. */
    public <X extends Exception> @Nullable Object aroundBody(Work<X> body) throws X {
        Object result;
        try {
            isInBody = true;
            if (!join(true)) {
                call.hold().ensureValid();
            }
            result = body.run();
        } catch (Throwable failure) {
            endBody();
            afterWork();
            if (isFenced() && failure instanceof Exception exception) {
                Fence.explain(exception);
            }
            throw failure;
        }
        endBody();
        throwIfLost(afterWork());
        return result;
    }

    /** Like {@link #aroundBody}, but the thread's transaction joins only if the body returns. */
    public <X extends Exception> @Nullable Object aroundLoader(Work<X> loader) throws X {
        Object result;
        try {
            postponed = transactions.currentKey();
            isInBody = true;
            result = loader.run();
        } finally {
            endBody();
        }
        join(true);
        return result;
    }

    /** Starts the body of a lease that its taker closes. That lasts until then, or until the given request ends. */
    public void open(@Nullable Object takenIn, boolean joinsByItself) {
        isOpenLease = true;
        request = takenIn;
        isInBody = joinsByItself;
        if (joinsByItself) {
            join(true);
        }
    }

    /** For a lease that is becoming shared: from now on it joins only by hand, and has no token to fence with. */
    public void stopJoining() {
        isInBody = false;
        fences = null;
    }

    @Override
    public void joinByHand() {
        if (!join(false)) {
            throw new IllegalStateException(
                    "This thread has no transaction to join: call joinTransaction() after begin()");
        }
    }

    /** Joins a transaction that has begun inside the body, unless another thread has just closed the lease. */
    boolean joinInside(boolean isWatched) {
        if (!call.keepIfStillKept()) {
            return false;
        }
        try {
            return join(isWatched);
        } finally {
            call.transactionEnded(false);
        }
    }

    /** Runs a part of these calls' bodies that has a transaction of its own. */
    static <X extends Exception> @Nullable Object aroundPart(List<CommitGuard> guards, Work<X> part) throws X {
        List<CommitGuard> joined = new ArrayList<>(guards.size());
        Object result;
        try {
            for (CommitGuard guard : guards) {
                if (guard.joinInside(true)) {
                    joined.add(guard);
                }
            }
            result = part.run();
        } catch (Throwable failure) {
            joined.forEach(CommitGuard::afterWork);
            throw failure;
        }
        joined.forEach(guard -> throwIfLost(guard.afterWork()));
        return result;
    }

    /** Tells whether this transaction has begun inside the body, and is not yet checked after a method's work. */
    boolean awaits(Object transaction) {
        return isInBody && !transaction.equals(postponed) && !isWatched(transaction) && requests.isStill(request);
    }

    boolean isFenced() {
        return fences != null;
    }

    /** Returns false if the thread has no transaction. */
    private boolean join(boolean isWatched) {
        try {
            if (!register(isWatched)) {
                return false;
            }
            call.hold().ensureValid();
            Fence fence = fence();
            if (fence != null) {
                fence.join(call.hold());
                // The database may have taken longer than the lease.
                call.hold().ensureValid();
            }
            return true;
        } catch (Throwable failure) {
            transactions.preventCommit();
            throw failure;
        }
    }

    /** Call it as an open lease is closed. Its checks then come behind what its body has left for the commit. */
    public void beforeClose() {
        if (hasJoined(transactions.currentKey())) {
            checkLast();
        }
    }

    /**
     * Joins again, which puts the checks behind the callbacks that the work added, such as a persistence context's
     * flush. Returns false if the thread has no transaction.
     */
    private boolean checkLast() {
        try {
            if (!register(false)) {
                return false;
            }
            Fence fence = fence();
            if (fence != null) {
                fence.writeLast();
            }
            return true;
        } catch (Throwable failure) {
            transactions.preventCommit();
            throw failure;
        }
    }

    /** Returns the loss if it has cost the work its transaction, which may be one that it began and left open. */
    private @Nullable LockLostException afterWork() {
        if (!checkLast()) {
            return null;
        }
        LockLostException lost = call.loss();
        if (lost != null) {
            // An exception alone would not do: checked ones, and those in dontRollbackOn, let the transaction commit.
            transactions.preventCommit();
        }
        return lost;
    }

    private boolean register(boolean isWatched) {
        Object key = transactions.currentKey();
        if (key == null) {
            // There is none, or it can only roll back.
            return transactions.join(call);
        }
        note(key, isWatched);
        boolean isOpen = transactions.join(new Joined(key));
        if (!isOpen) {
            forget(key);
        }
        return isOpen;
    }

    private @Nullable Fence fence() {
        Fences source = fences;
        return source == null ? null : source.find();
    }

    private void endBody() {
        isInBody = false;
        call.endBody();
    }

    /** The thread may go on to serve another request while the transaction that keeps the lease is suspended. */
    private void onlyKept() {
        Object takenIn = isOpenLease ? request : requests.current();
        call.hold().reenterOnlyIf(() -> hasJoined(transactions.currentKey()) || requests.isStill(takenIn));
        synchronized (this) {
            joined.keySet().forEach(transaction -> keeping.put(transaction, taker));
        }
    }

    private synchronized void note(Object transaction, boolean isWatched) {
        joined.merge(transaction, isWatched, Boolean::logicalOr);
    }

    private synchronized void forget(Object transaction) {
        joined.remove(transaction);
        keeping.remove(transaction);
    }

    private synchronized boolean hasJoined(@Nullable Object transaction) {
        return joined.containsKey(transaction);
    }

    private synchronized boolean isWatched(Object transaction) {
        return joined.getOrDefault(transaction, false);
    }

    private static void throwIfLost(@Nullable LockLostException lost) {
        if (lost != null) {
            throw lost;
        }
    }

    /** The call, in one transaction. */
    private final class Joined implements Participant {
        private final Object transaction;

        Joined(Object transaction) {
            this.transaction = transaction;
        }

        @Override
        public void transactionJoined() {
            call.transactionJoined();
        }

        @Override
        public void beforeCommit() {
            call.beforeCommit();
        }

        @Override
        public void transactionEnded(boolean committed) {
            try {
                forget(transaction);
            } finally {
                call.transactionEnded(committed);
            }
        }
    }
}
