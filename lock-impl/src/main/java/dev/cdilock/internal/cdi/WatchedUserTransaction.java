package dev.cdilock.internal.cdi;

import dev.cdilock.internal.cdi.boot.Deployment;
import dev.cdilock.internal.cdi.boot.DeploymentSource;
import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.HeuristicRollbackException;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.SystemException;
import jakarta.transaction.UserTransaction;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The container's {@code UserTransaction}, whose transactions join the thread's leases. It survives passivation. */
public final class WatchedUserTransaction implements UserTransaction, Serializable {
    private static final long serialVersionUID = 1L;

    private final UserTransaction transaction;
    private final DeploymentSource source;

    private WatchedUserTransaction(UserTransaction transaction, DeploymentSource source) {
        this.transaction = transaction;
        this.source = source;
    }

    static @Nullable Object around(@Nullable Object value, DeploymentSource source) {
        return value instanceof UserTransaction transaction && !(value instanceof WatchedUserTransaction)
                ? new WatchedUserTransaction(transaction, source)
                : value;
    }

    /**
     * Joins the transaction that has just begun. If that fails, it is ended as well, since nobody expects a
     * {@code begin()} that throws to leave one on the thread.
     */
    public static void joinOrRollBack(Deployment deployment, UserTransaction transaction) {
        try {
            deployment.transactionBegun();
        } catch (RuntimeException | Error refusal) {
            try {
                transaction.rollback();
            } catch (SystemException | RuntimeException e) {
                refusal.addSuppressed(e);
            }
            throw refusal;
        }
    }

    @Override
    public void begin() throws NotSupportedException, SystemException {
        transaction.begin();
        joinOrRollBack(source.deployment(), transaction);
    }

    @Override
    public void commit()
            throws RollbackException, HeuristicMixedException, HeuristicRollbackException, SystemException {
        transaction.commit();
    }

    @Override
    public void rollback() throws SystemException {
        transaction.rollback();
    }

    @Override
    public void setRollbackOnly() throws SystemException {
        transaction.setRollbackOnly();
    }

    @Override
    public int getStatus() throws SystemException {
        return transaction.getStatus();
    }

    @Override
    public void setTransactionTimeout(int seconds) throws SystemException {
        transaction.setTransactionTimeout(seconds);
    }
}
