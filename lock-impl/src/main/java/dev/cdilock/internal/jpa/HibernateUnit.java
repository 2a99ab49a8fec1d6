package dev.cdilock.internal.jpa;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.sql.DataSource;
import org.hibernate.engine.jdbc.connections.spi.ConnectionProvider;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SessionImplementor;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.event.spi.EventType;
import org.hibernate.internal.SessionFactoryRegistry;
import org.hibernate.resource.transaction.spi.TransactionCoordinatorBuilder;
import org.jspecify.annotations.Nullable;

/** A unit of Hibernate 6 or 7. */
record HibernateUnit(SessionFactoryImplementor factory) implements Unit {
    static List<Unit> loadedBy(Set<ClassLoader> loaders) {
        return of(allFactories().stream()
                .map(EntityManagerFactory.class::cast)
                .filter(factory -> factory.isOpen()
                        && factory.getMetamodel().getEntities().stream()
                                .anyMatch(type ->
                                        loaders.contains(type.getJavaType().getClassLoader())))
                .toList());
    }

    static List<Unit> of(Collection<?> factories) {
        return factories.stream()
                .map(factory -> ((EntityManagerFactory) factory).unwrap(SessionFactoryImplementor.class))
                .filter(factory -> factory.getServiceRegistry()
                        .requireService(TransactionCoordinatorBuilder.class)
                        .isJta())
                .<Unit>map(HibernateUnit::new)
                .toList();
    }

    /** The registry finds a factory only by a name, and each server makes that up in its own way. */
    private static Collection<?> allFactories() {
        try {
            Field field = SessionFactoryRegistry.class.getDeclaredField("sessionFactoryMap");
            field.setAccessible(true);
            return ((Map<?, ?>) field.get(SessionFactoryRegistry.INSTANCE)).values();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(
                    "cdi-lock cannot find the persistence units of this version of Hibernate, and so cannot keep their"
                            + " entities fresh under a lock. Use Hibernate 6.6 to 7.2, or set"
                            + " cdilock.guards-database=false.",
                    e);
        }
    }

    @Override
    public String name() {
        return String.valueOf(factory.getProperties().get("hibernate.persistenceUnitName"));
    }

    @Override
    public @Nullable DataSource dataSource() {
        ConnectionProvider connections = factory.getServiceRegistry().getService(ConnectionProvider.class);
        return connections != null && connections.isUnwrappableAs(DataSource.class)
                ? connections.unwrap(DataSource.class)
                : null;
    }

    /** Hibernate caches only what it is asked to. */
    @Override
    public boolean switchOffDefaultCache(boolean omitsMode) {
        return false;
    }

    /** Hibernate has no event for a session that joins a transaction, so this takes the first signs of its use. */
    @Override
    public void watch(Watcher watcher) {
        EventListenerRegistry events = factory.getEventEngine().getListenerRegistry();
        events.getEventListenerGroup(EventType.LOAD)
                .prependListener((event, kind) -> watcher.used(new HibernateContext(event.getSession()), true));
        events.getEventListenerGroup(EventType.AUTO_FLUSH)
                .prependListener(event -> watcher.used(new HibernateContext(event.getSession()), true));
        events.getEventListenerGroup(EventType.POST_LOAD)
                .appendListener(event -> watcher.used(new HibernateContext(event.getSession()), false));
    }

    /** WildFly binds an extended context under the factory's name, whether or not the transaction has used it. */
    @Override
    public Optional<Context> boundIn(TransactionSynchronizationRegistry transactions) {
        Object bound = factory.getName() == null ? null : transactions.getResource(factory.getName());
        if (bound != null && bound.getClass().getSimpleName().equals("ScopedObjects")) {
            try {
                bound = bound.getClass().getMethod("get", Class.class).invoke(bound, EntityManager.class);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("This WildFly is not known", e);
            }
        }
        return bound instanceof EntityManager entities
                ? Optional.of(new HibernateContext(entities.unwrap(SessionImplementor.class)))
                : Optional.empty();
    }
}
