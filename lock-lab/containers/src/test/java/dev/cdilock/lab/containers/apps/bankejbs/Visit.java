package dev.cdilock.lab.containers.apps.bankejbs;

import dev.cdilock.Locked;
import dev.cdilock.lab.containers.apps.bank.Wallet;
import jakarta.ejb.Stateful;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.persistence.PersistenceContextType;

/** Keeps an entity from one transaction to the next. */
@Stateful
public class Visit {
    @PersistenceContext(unitName = "bank", type = PersistenceContextType.EXTENDED)
    EntityManager entities;

    private Wallet wallet;

    public void open(long id) {
        wallet = entities.find(Wallet.class, id);
    }

    @Locked("wallet:{id}")
    public void deposit(long id) {
        depositUnlocked();
    }

    public void depositUnlocked() {
        wallet.add(1);
    }
}
