package dev.cdilock.internal.jta;

import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.Optional;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** Finds JTA's registry. It does not link without the API. */
public final class Registry {
    private Registry() {}

    /** Servers bind the registry in JNDI; WildFly and a standalone Narayana also make it a bean. */
    public static Optional<TransactionSynchronizationRegistry> find(BeanManager beans) {
        return inJndi().or(() -> asBean(beans));
    }

    @SuppressWarnings("BanJNDI") // The name is a constant, and the one that Jakarta Transactions specifies.
    private static Optional<TransactionSynchronizationRegistry> inJndi() {
        try {
            return Optional.ofNullable(InitialContext.doLookup("java:comp/TransactionSynchronizationRegistry"));
        } catch (NamingException notBound) {
            return Optional.empty();
        }
    }

    private static Optional<TransactionSynchronizationRegistry> asBean(BeanManager beans) {
        Instance<TransactionSynchronizationRegistry> bean =
                beans.createInstance().select(TransactionSynchronizationRegistry.class);
        return bean.isUnsatisfied() ? Optional.empty() : Optional.of(bean.get());
    }
}
