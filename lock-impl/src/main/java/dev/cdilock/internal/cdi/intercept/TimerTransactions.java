package dev.cdilock.internal.cdi.intercept;

import dev.cdilock.internal.call.Work;
import dev.cdilock.internal.fence.OwnTransactions;
import dev.cdilock.internal.jta.Transactions;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Gives the firing of a timer a transaction of its own, in place of the container's. Payara deletes a timer whose
 * transaction rolls back twice, even if its method throws nothing.
 *
 * @param suspending suspends the container's, which Payara 6 would not resume after a new one failed to commit
 * @param beginning another instance, since Weld does not intercept a call into the bean that it is running
 */
public record TimerTransactions(Transactions transactions, OwnTransactions suspending, OwnTransactions beginning) {
    /** Runs the work as it is if the thread has no transaction. */
    @Nullable
    Object around(Work<Exception> work) throws Exception {
        if (transactions.currentKey() == null) {
            return work.run();
        }
        FutureTask<@Nullable Object> task = new FutureTask<>(() -> {
            try {
                return work.run();
            } catch (Throwable failure) {
                transactions.preventCommit();
                throw failure;
            }
        });
        suspending.withNone(() -> beginning.withNew(task));
        try {
            return task.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof Exception failure ? failure : e;
        }
    }
}
