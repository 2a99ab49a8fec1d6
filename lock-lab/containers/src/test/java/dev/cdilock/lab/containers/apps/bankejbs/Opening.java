package dev.cdilock.lab.containers.apps.bankejbs;

import dev.cdilock.lab.containers.apps.bank.Teller;
import dev.cdilock.lab.containers.apps.bank.Wallet;
import jakarta.annotation.PostConstruct;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;

/** Takes the application's first lock before the library has started, in a transaction that has read already. */
@Singleton
@Startup
public class Opening {
    @PersistenceContext(unitName = "bank")
    EntityManager entities;

    @Inject
    Teller teller;

    @PostConstruct
    void open() {
        Wallet wallet = entities.find(Wallet.class, 0L);
        entities.createNativeQuery("UPDATE Wallet SET cents = cents + 1 WHERE id = 0")
                .executeUpdate();
        teller.under(0, () -> wallet.add(1));
    }
}
