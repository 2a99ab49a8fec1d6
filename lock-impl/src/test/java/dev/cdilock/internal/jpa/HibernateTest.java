package dev.cdilock.internal.jpa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.internal.jpa.Shop.Basket;
import dev.cdilock.internal.jpa.Shop.Item;
import jakarta.persistence.spi.PersistenceProvider;
import java.util.Map;
import org.hibernate.Session;
import org.hibernate.jpa.HibernatePersistenceProvider;
import org.junit.jupiter.api.Test;

class HibernateTest extends FreshEntities {
    @Override
    PersistenceProvider provider() {
        return new HibernatePersistenceProvider();
    }

    @Override
    Map<String, Object> settings() {
        return Map.of("hibernate.transaction.jta.platform", "JBossTS");
    }

    @Test
    void aFilteredCollectionStaysFiltered() throws Exception {
        em.unwrap(Session.class).enableFilter("dear").setParameter("least", 2);
        Basket basket = em.find(Basket.class, 1);
        assertThat(basket.items).hasSize(1);
        elsewhere("INSERT INTO item (id, amount, basket_id) VALUES (3, 3, 1)");

        lockJoins();

        assertThat(basket.items).extracting(Item::id).containsExactlyInAnyOrder(2, 3);
    }
}
