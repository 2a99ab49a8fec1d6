package dev.cdilock.internal.jpa;

import jakarta.persistence.spi.PersistenceProvider;
import java.util.Map;
import org.hibernate.jpa.HibernatePersistenceProvider;

class HibernateTest extends FreshEntities {
    @Override
    PersistenceProvider provider() {
        return new HibernatePersistenceProvider();
    }

    @Override
    Map<String, Object> settings() {
        return Map.of("hibernate.transaction.jta.platform", "JBossTS");
    }
}
