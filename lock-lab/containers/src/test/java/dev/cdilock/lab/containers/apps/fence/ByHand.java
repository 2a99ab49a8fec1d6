package dev.cdilock.lab.containers.apps.fence;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.transaction.UserTransaction;
import java.util.concurrent.Callable;

/** Begins and commits transactions, and knows nothing of locks. */
@Dependent
public class ByHand {
    private final UserTransaction transaction;

    @Inject
    ByHand(UserTransaction transaction) {
        this.transaction = transaction;
    }

    int call(Callable<Integer> work) throws Exception {
        return on(transaction, work);
    }

    static int on(UserTransaction transaction, Callable<Integer> work) throws Exception {
        transaction.begin();
        int result;
        try {
            result = work.call();
        } catch (Exception e) {
            transaction.rollback();
            throw e;
        }
        transaction.commit();
        return result;
    }
}
