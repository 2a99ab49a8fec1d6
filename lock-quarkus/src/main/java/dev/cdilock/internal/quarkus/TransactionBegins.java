package dev.cdilock.internal.quarkus;

import dev.cdilock.internal.cdi.WatchedUserTransaction;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import jakarta.transaction.TransactionScoped;
import jakarta.transaction.UserTransaction;

/** Joins each transaction to its thread's leases. Quarkus announces them all, however they are begun. */
@Singleton
public final class TransactionBegins {
    private final QuarkusDeployment source;
    private final UserTransaction transaction;

    @Inject
    TransactionBegins(QuarkusDeployment source, UserTransaction transaction) {
        this.source = source;
        this.transaction = transaction;
    }

    /** Before the application's own observers, which may read. No lease is older than the deployment. */
    void join(
            @Observes @Initialized(TransactionScoped.class) @Priority(Interceptor.Priority.LIBRARY_BEFORE)
                    Object event) {
        if (source.isPrepared()) {
            WatchedUserTransaction.joinOrRollBack(source.deployment(), transaction);
        }
    }
}
