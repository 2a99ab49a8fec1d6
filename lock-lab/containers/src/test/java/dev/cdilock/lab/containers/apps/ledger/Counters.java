package dev.cdilock.lab.containers.apps.ledger;

import dev.cdilock.Locks;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.concurrent.locks.LockSupport;

/** The unguarded read-modify-write that every {@link Shape} runs. */
@ApplicationScoped
public class Counters {
    @PersistenceContext
    EntityManager entities;

    @Resource
    TransactionSynchronizationRegistry transaction;

    @Inject
    Locks locks;

    public int add(Increment increment) {
        String id = increment.id();
        if (increment.locked()) {
            locks.current().onLost(() -> Stage.note(id, "lost"));
        }
        Counter counter = entities.find(Counter.class, id);
        int total = counter.add();
        transaction.registerInterposedSynchronization(new AfterCommit(id));
        while (increment.outlastsTransaction() && transaction.getTransactionStatus() == Status.STATUS_ACTIVE) {
            LockSupport.parkNanos(20_000_000);
        }
        Stage.reach(id, "body");
        return total;
    }

    private record AfterCommit(String id) implements Synchronization {
        @Override
        public void beforeCompletion() {}

        @Override
        public void afterCompletion(int status) {
            if (status == Status.STATUS_COMMITTED) {
                Stage.reach(id, "committed");
            }
        }
    }
}
