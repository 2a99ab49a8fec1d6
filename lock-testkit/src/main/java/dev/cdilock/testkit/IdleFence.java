package dev.cdilock.testkit;

import dev.cdilock.LockFence;
import jakarta.enterprise.inject.Produces;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.reflect.Proxy;
import javax.sql.DataSource;

/**
 * A bean class that lets {@code fenced} methods deploy in a test with no JTA and no database. They take their locks, see
 * no transaction and fence nothing. Give it to {@link LockedWeld#of} beside your own beans.
 */
public final class IdleFence {
    IdleFence() {}

    @Produces
    TransactionSynchronizationRegistry registry() {
        return idle(TransactionSynchronizationRegistry.class);
    }

    @Produces
    @LockFence
    DataSource dataSource() {
        return idle(DataSource.class);
    }

    private static <T> T idle(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(
                IdleFence.class.getClassLoader(),
                new Class<?>[] {type},
                (self, method, arguments) -> switch (method.getName()) {
                    case "getTransactionStatus" -> Status.STATUS_NO_TRANSACTION;
                    case "hashCode" -> System.identityHashCode(self);
                    case "toString" -> "IdleFence";
                    default ->
                        throw new IllegalStateException("IdleFence has no transaction and no database, so "
                                + method.getName() + " cannot work. A test of @Once needs no IdleFence.");
                }));
    }
}
