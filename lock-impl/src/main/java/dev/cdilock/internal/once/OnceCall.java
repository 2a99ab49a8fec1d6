package dev.cdilock.internal.once;

import dev.cdilock.internal.call.LockedCall;
import dev.cdilock.internal.call.TransactionRule;
import dev.cdilock.internal.call.Work;
import dev.cdilock.internal.fence.DatabaseMarks;
import dev.cdilock.internal.fence.Fence;
import dev.cdilock.internal.jta.Participant;
import dev.cdilock.internal.jta.Transactions;
import dev.cdilock.internal.once.OnceRule.Progress;
import dev.cdilock.internal.store.Marks;
import dev.cdilock.internal.store.Names;
import dev.cdilock.internal.time.Scheduler;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One call that has its lock, and runs its body unless the name is marked. The mark is always there before the lock is
 * free, and never without the work:
 *
 * <ul>
 *   <li>In a transaction on the guarded database, it is a row that is written before the body and commits with it.
 *   <li>In any other transaction, it is written to Redis after the commit.
 *   <li>With no transaction, it is written once the call has returned under a valid lease.
 * </ul>
 */
public final class OnceCall {
    private static final System.Logger LOG = System.getLogger(OnceCall.class.getName());
    private static final long RETRY_AFTER = TimeUnit.MILLISECONDS.toNanos(100);

    private final OnceRule rule;
    private final LockedCall call;
    private final OnceRule.Lease lease;
    private final Duration remember;
    private final boolean guardsDatabase;

    /** Null if the call joins none. */
    private final @Nullable Transactions transactions;

    private boolean hasRun;

    /** Where the mark goes when the call has returned, unless a transaction sees to it. */
    private @Nullable Marks due;

    OnceCall(OnceRule rule, LockedCall call, Duration remember, boolean guardsDatabase, boolean joins) {
        this.rule = rule;
        this.call = call;
        this.remember = remember;
        this.guardsDatabase = guardsDatabase;
        lease = new OnceRule.Lease(call.hold().names().get(0), call.hold().fencingToken());
        transactions = joins && rule.transactionRule != null ? rule.transactionRule.transactions() : null;
    }

    /** Runs the body in whichever transaction the thread has, or returns null without it. */
    public <X extends Exception> @Nullable Object aroundBody(Work<X> body) throws X {
        try {
            Progress outer = rule.unmarked.get(lease);
            return outer == null ? unlessMarked(body) : reenter(outer, body);
        } catch (Throwable failure) {
            if (transactions != null) {
                transactions.preventCommit();
            }
            throw failure;
        }
    }

    /** Inside the name's own body, a call is a part of the work. After it, it is a copy. Either must share its fate. */
    private <X extends Exception> @Nullable Object reenter(Progress outer, Work<X> body) throws X {
        Object transaction = currentKey();
        if (!Objects.equals(transaction, outer.transaction()) && !(outer.isInBody() && transaction == null)) {
            throw new IllegalStateException(Names.quoted(lease.name())
                    + (outer.isInBody()
                            ? " is running once already, and this inner call's transaction would commit with no mark."
                                    + " Keep one of the two, or give them different names."
                            : " has run in another transaction of this thread, which may yet roll back."
                                    + " Let that one end first."));
        }
        hasRun = outer.isInBody();
        return hasRun ? guarded(body) : null;
    }

    private <X extends Exception> @Nullable Object unlessMarked(Work<X> body) throws X {
        TransactionRule jta = rule.transactionRule;
        Fence fence = jta != null && guardsDatabase ? jta.fences().find() : null;
        DatabaseMarks database = fence == null ? null : fence.marksFor(call.hold());
        if (database != null && canCommit()) {
            DatabaseMarks.Row row = database.read(lease.name());
            return row.isMarked() ? null : guarded(() -> row.mark(remember) ? run(body, null) : null);
        }
        Marks marks = database != null ? database : rule.engine.locks().store.marks();
        return marks.has(lease.name()) ? null : guarded(() -> run(body, marks));
    }

    private <X extends Exception> @Nullable Object guarded(Work<X> work) throws X {
        TransactionRule jta = rule.transactionRule;
        return jta == null || transactions == null
                ? work.run()
                : jta.guard(call, guardsDatabase).aroundBody(work);
    }

    /** {@code marks} is where the mark is still to be written, if it is. */
    private <X extends Exception> @Nullable Object run(Work<X> body, @Nullable Marks marks) throws X {
        Object transaction = currentKey();
        boolean beganInATransaction = marks == null || (transactions != null && transactions.hasUncommitted());
        boolean isPending = false;
        try {
            rule.unmarked.put(lease, new Progress(true, transaction));
            Object result = body.run();
            rule.unmarked.put(lease, new Progress(false, currentKey()));
            hasRun = true;
            isPending = leaveToTransaction(marks);
            // A transaction that has ended by now, as by a timeout, has taken the work with it.
            if (!isPending && !beganInATransaction) {
                due = marks;
                isPending = true;
            }
            return result;
        } finally {
            if (!isPending) {
                rule.unmarked.remove(lease);
            }
        }
    }

    /** Returns false if the thread has none. It may be one that the body has begun and left open. */
    private boolean leaveToTransaction(@Nullable Marks marks) {
        if (marks instanceof DatabaseMarks database && canCommit()) {
            boolean unused = database.read(lease.name()).mark(remember);
            return leaveToTransaction(null);
        }
        return transactions != null && transactions.join(new AfterCommit(marks));
    }

    private boolean canCommit() {
        return currentKey() != null;
    }

    private @Nullable Object currentKey() {
        return transactions == null ? null : transactions.currentKey();
    }

    /** Ends the call, outside any interceptor that could still undo its work. */
    public void finish(boolean hasReturned) {
        Marks marks = due;
        if (marks != null) {
            // A body may return early because its lease is lost.
            settle(hasReturned && call.hold().isValid() ? marks : null);
        }
    }

    public boolean hasRun() {
        return hasRun;
    }

    private void settle(@Nullable Marks marks) {
        try {
            if (marks != null) {
                write(marks);
            }
        } finally {
            rule.unmarked.remove(lease);
        }
    }

    /** It throws nothing, since a caller who was told that finished work had failed would repeat it. */
    private void write(Marks marks) {
        Scheduler scheduler = rule.engine.locks().scheduler;
        long giveUpAt = scheduler.now() + rule.engine.settings().lease().toNanos();
        while (true) {
            try {
                marks.put(lease.name(), remember);
                return;
            } catch (RuntimeException failure) {
                if (!call.hold().isValid() || scheduler.now() >= giveUpAt) {
                    LOG.log(
                            Level.WARNING,
                            "The work of " + Names.quoted(lease.name()) + " is done, but could not be marked, so it"
                                    + " may run again. " + failure.getMessage());
                    return;
                }
                scheduler.await(() -> false, scheduler.now() + RETRY_AFTER, RETRY_AFTER);
            }
        }
    }

    /** Keeps the lock until the mark is written. */
    private final class AfterCommit implements Participant {
        private final @Nullable Marks marks;

        AfterCommit(@Nullable Marks marks) {
            this.marks = marks;
        }

        @Override
        public void transactionJoined() {
            call.transactionJoined();
        }

        @Override
        public void beforeCommit() {}

        @Override
        public void transactionEnded(boolean committed) {
            try {
                settle(committed ? marks : null);
            } finally {
                call.transactionEnded(committed);
            }
        }
    }
}
