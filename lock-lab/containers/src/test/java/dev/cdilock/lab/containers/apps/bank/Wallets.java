package dev.cdilock.lab.containers.apps.bank;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** The read-modify-writes, with no lock of their own. */
@ApplicationScoped
public class Wallets {
    @PersistenceContext(unitName = "bank")
    EntityManager entities;

    /** A second unit, on the same data source. */
    @PersistenceContext(unitName = "audit")
    EntityManager audit;

    public <T> T find(Class<T> type, long id) {
        return entities.find(type, id);
    }

    public Wallet audited(long id) {
        return audit.find(Wallet.class, id);
    }

    public List<Wallet> from(long id) {
        return entities.createQuery("SELECT w FROM Wallet w WHERE w.id >= :id", Wallet.class)
                .setParameter("id", id)
                .getResultList();
    }

    @Transactional
    public void useRepeatableRead() {
        entities.createNativeQuery("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                .executeUpdate();
    }

    /** Takes long enough for another caller to read the same balance. */
    public long deposit(Wallet wallet) {
        long balance = wallet.add(1);
        LockSupport.parkNanos(10_000_000);
        return balance;
    }

    public void transfer(long from, long to, long cents) {
        if (find(Wallet.class, from).add(-cents) < 0) {
            throw new IllegalArgumentException("Wallet " + from + " cannot send " + cents + " cents");
        }
        find(Wallet.class, to).add(cents);
    }
}
