package dev.cdilock.internal.jpa;

import jakarta.persistence.spi.PersistenceUnitInfo;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.eclipse.persistence.internal.jpa.EntityManagerFactoryProvider;
import org.eclipse.persistence.internal.jpa.EntityManagerSetupImpl;
import org.eclipse.persistence.internal.sessions.AbstractSession;
import org.eclipse.persistence.internal.sessions.UnitOfWorkImpl;
import org.eclipse.persistence.sessions.JNDIConnector;
import org.eclipse.persistence.sessions.SessionEvent;
import org.eclipse.persistence.sessions.SessionEventAdapter;
import org.eclipse.persistence.transaction.AbstractSynchronizationListener;
import org.eclipse.persistence.transaction.AbstractTransactionController;
import org.eclipse.persistence.transaction.SynchronizationListenerFactory;
import org.jspecify.annotations.Nullable;

/** A unit of EclipseLink 4 or 5. Its session may not have logged in yet. */
record EclipseLinkUnit(PersistenceUnitInfo info, AbstractSession session) implements Unit {
    static List<Unit> loadedBy(Set<ClassLoader> loaders) {
        Map<String, EntityManagerSetupImpl> all = EntityManagerFactoryProvider.getEmSetupImpls();
        synchronized (all) {
            return all.values().stream()
                    .filter(setup -> setup.getSession() != null && !setup.isUndeployed())
                    .map(setup -> new EclipseLinkUnit(setup.getPersistenceUnitInfo(), setup.getSession()))
                    .filter(unit -> unit.isLoadedBy(loaders) && unit.isJta())
                    .map(Unit.class::cast)
                    .toList();
        }
    }

    private boolean isLoadedBy(Set<ClassLoader> loaders) {
        return loaders.contains(info.getClassLoader())
                || session.getDescriptors().values().stream()
                        .anyMatch(type -> type.getJavaClass() != null
                                && loaders.contains(type.getJavaClass().getClassLoader()));
    }

    private boolean isJta() {
        return session.hasExternalTransactionController()
                || (!session.isConnected() && info.getJtaDataSource() != null);
    }

    @Override
    public String name() {
        return info.getPersistenceUnitName();
    }

    @Override
    public @Nullable DataSource dataSource() {
        return session.getLogin().getConnector() instanceof JNDIConnector jndi && jndi.getDataSource() != null
                ? jndi.getDataSource()
                : info.getJtaDataSource();
    }

    @Override
    public boolean switchOffDefaultCache(boolean omitsMode) {
        return new EclipseLinkCache(info, session, omitsMode).switchOffDefault();
    }

    @Override
    public void watch(Watcher watcher) {
        session.getEventManager().addListener(new SessionEventAdapter() {
            @Override
            public void postLogin(SessionEvent event) {
                watchJoins(watcher);
            }
        });
        watchJoins(watcher);
    }

    private void watchJoins(Watcher watcher) {
        if (session.getExternalTransactionController() instanceof AbstractTransactionController controller) {
            controller.setListenerFactory(new Joins(controller.getListenerFactory(), this, watcher));
        }
    }

    /** Every persistence context that joins a transaction gets its listener here, an extended one too. */
    private record Joins(SynchronizationListenerFactory factory, Unit unit, Watcher watcher)
            implements SynchronizationListenerFactory {
        @Override
        public AbstractSynchronizationListener newSynchronizationListener(
                @Nullable UnitOfWorkImpl work,
                AbstractSession session,
                Object transaction,
                AbstractTransactionController controller) {
            if (work != null) {
                watcher.used(new EclipseLinkContext(unit, work), true);
            }
            return factory.newSynchronizationListener(work, session, transaction, controller);
        }
    }
}
