package dev.cdilock.internal.jta;

import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Transactions through JTA's registry, the one handle that both EJBs and {@code @Transactional} beans may use. */
final class RegistryTransactions implements Transactions {
    private final TransactionSynchronizationRegistry registry;
    private final BeanManager beans;
    private final Optional<GlassFishInvocations> glassFish = GlassFishInvocations.find();

    private RegistryTransactions(TransactionSynchronizationRegistry registry, BeanManager beans) {
        this.beans = beans;
        this.registry = registry;
    }

    static Optional<Transactions> find(BeanManager beans) {
        return Registry.find(beans).map(registry -> new RegistryTransactions(registry, beans));
    }

    @Override
    public boolean join(Participant participant) {
        int status = registry.getTransactionStatus();
        if (status != Status.STATUS_ACTIVE && status != Status.STATUS_MARKED_ROLLBACK) {
            return false;
        }
        Callbacks callbacks = new Callbacks(participant);
        participant.transactionJoined();
        try {
            registry.registerInterposedSynchronization(callbacks);
        } catch (Error error) {
            // If it was registered all the same, its check stops a commit that comes after the release.
            callbacks.afterCompletion(Status.STATUS_UNKNOWN);
            throw error;
        } catch (RuntimeException refused) {
            callbacks.afterCompletion(Status.STATUS_UNKNOWN);
            // A manager may refuse once the transaction is doomed, and then there is no commit to wait for.
            if (canCommit()) {
                throw refused;
            }
        }
        // WildFly drops the callbacks of a doomed transaction without a word, and the lock would wait for them for
        // ever.
        if (!canCommit()) {
            callbacks.afterCompletion(Status.STATUS_ROLLEDBACK);
        }
        return true;
    }

    @Override
    public @Nullable Object currentKey() {
        return canCommit() ? registry.getTransactionKey() : null;
    }

    @Override
    public boolean hasUncommitted() {
        int status = registry.getTransactionStatus();
        return status != Status.STATUS_NO_TRANSACTION && status != Status.STATUS_COMMITTED;
    }

    @Override
    public Enlisting enlisting() {
        return glassFish.map(GlassFishInvocations::enlist).orElseGet(Transactions.super::enlisting);
    }

    @Override
    public void preventCommit() {
        try {
            if (canCommit()) {
                registry.setRollbackOnly();
            }
        } catch (IllegalStateException refused) {
            // A timeout may have rolled it back since the check.
            if (canCommit()) {
                throw refused;
            }
        }
    }

    @Override
    public boolean rollBack() {
        if (registry.getTransactionStatus() == Status.STATUS_NO_TRANSACTION) {
            return false;
        }
        preventCommit();
        Rollback.onThisThread(beans);
        return true;
    }

    private boolean canCommit() {
        return registry.getTransactionStatus() == Status.STATUS_ACTIVE;
    }

    private final class Callbacks implements Synchronization {
        private final Participant participant;
        private boolean ended;

        Callbacks(Participant participant) {
            this.participant = participant;
        }

        @Override
        public void beforeCompletion() {
            try {
                participant.beforeCommit();
            } catch (RuntimeException | Error lost) {
                // The mark is what stops the commit; the exception becomes the cause of the container's own.
                preventCommit();
                throw lost;
            }
        }

        @Override
        public void afterCompletion(int status) {
            synchronized (this) {
                if (ended) {
                    return;
                }
                ended = true;
            }
            participant.transactionEnded(status == Status.STATUS_COMMITTED);
        }
    }
}
