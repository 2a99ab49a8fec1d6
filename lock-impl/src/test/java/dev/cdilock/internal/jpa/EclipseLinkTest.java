package dev.cdilock.internal.jpa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.internal.jpa.Shop.Account;
import dev.cdilock.internal.jpa.Shop.Basket;
import dev.cdilock.internal.jpa.Shop.Country;
import jakarta.persistence.spi.PersistenceProvider;
import java.util.Map;
import org.eclipse.persistence.transaction.JTATransactionController;
import org.junit.jupiter.api.Test;

class EclipseLinkTest extends FreshEntities {
    @Override
    PersistenceProvider provider() {
        return new org.eclipse.persistence.jpa.PersistenceProvider();
    }

    @Override
    Map<String, Object> settings() {
        JTATransactionController.setDefaultTransactionManager(TRANSACTIONS);
        return Map.of(
                "eclipselink.target-server", JTATransactionController.class.getName(),
                "eclipselink.weaving", "false",
                "eclipselink.logging.level", "SEVERE");
    }

    @Test
    void findsQueriesAndRelationshipsReadPastTheSharedCache() throws Exception {
        all(Basket.class);
        inTheNextTransaction("UPDATE account SET balance = 11", "UPDATE basket SET total = 1");

        assertThat(all(Basket.class)).allMatch(basket -> basket.total == 1 && basket.payer.balance == 11);
        assertThat(em.find(Account.class, 1).balance).isEqualTo(11);
    }

    @Test
    void aCacheableEntityStaysCachedButNotWhatItRefersTo() throws Exception {
        elsewhere("INSERT INTO country (id, rate, treasury_id) VALUES (1, 7, 1)");
        em.find(Country.class, 1);
        inTheNextTransaction("UPDATE country SET rate = 8", "UPDATE account SET balance = 11");

        Country country = em.find(Country.class, 1);

        assertThat(country.rate).isEqualTo(7);
        assertThat(country.treasury.balance).isEqualTo(11);
    }

    private void inTheNextTransaction(String... changes) throws Exception {
        elsewhere(changes);
        TRANSACTIONS.commit();
        em.close();
        TRANSACTIONS.begin();
        em = factory.createEntityManager();
    }
}
