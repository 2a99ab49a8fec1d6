package dev.cdilock.lab.containers.apps.fence;

import io.quarkus.narayana.jta.QuarkusTransaction;
import java.util.concurrent.Callable;

/** Quarkus's own ways to begin a transaction. No other server loads this class. */
final class OnQuarkus {
    private OnQuarkus() {}

    static int runner(Callable<Integer> work) {
        return QuarkusTransaction.requiringNew().call(work);
    }

    static int begin(Callable<Integer> work) throws Exception {
        QuarkusTransaction.begin();
        int result = work.call();
        QuarkusTransaction.commit();
        return result;
    }
}
