package dev.cdilock.internal.cdi;

import dev.cdilock.internal.fence.OwnTransactions;
import jakarta.enterprise.context.Dependent;
import jakarta.transaction.Transactional;

/**
 * The one standard way to suspend a transaction: no server has to offer its {@code TransactionManager}.
 *
 * <p>The binding gives each method an interceptor even without JTA. Weld reuses a generated subclass in the JVM's next
 * container, which would otherwise not intercept what the first did not.
 */
@SessionBean
@Dependent
public class ContainerTransactions implements OwnTransactions {
    @Override
    @Transactional(Transactional.TxType.NOT_SUPPORTED)
    public void withNone(Runnable work) {
        work.run();
    }

    @Override
    @Transactional(Transactional.TxType.REQUIRES_NEW)
    public void withNew(Runnable work) {
        work.run();
    }
}
