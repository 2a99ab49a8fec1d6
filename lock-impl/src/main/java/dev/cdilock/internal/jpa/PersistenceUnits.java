package dev.cdilock.internal.jpa;

import dev.cdilock.internal.config.OptionalApi;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * The JTA persistence units of one application, and the persistence contexts that each transaction has used.
 *
 * <p>The providers report their contexts as they are used. Asking the container's entity managers instead would make a
 * context where there was none, and would miss those that the application makes itself.
 */
public final class PersistenceUnits {
    /** A loop of 1,000 locked calls that keeps 1,000 entities loaded needs half of it. */
    static final int BUDGET = 2_000_000;

    private static final System.Logger LOG = System.getLogger(PersistenceUnits.class.getName());
    private static final boolean HAS_ECLIPSELINK =
            OptionalApi.isPresent("org.eclipse.persistence.internal.jpa.EntityManagerSetupImpl");
    private static final boolean HAS_HIBERNATE = OptionalApi.isPresent("org.hibernate.Session");
    private static final String CACHE_FIX = " Each node would read its own stale copies under a lock. Put"
            + " <shared-cache-mode>ENABLE_SELECTIVE</shared-cache-mode> in the unit's persistence.xml, or set"
            + " cdilock.guards-database=false.";

    private final List<Unit> running = new CopyOnWriteArrayList<>();
    private final int budget;
    private volatile List<DeclaredUnit> declared = List.of();
    private volatile @Nullable TransactionSynchronizationRegistry registry;

    public PersistenceUnits() {
        this(BUDGET);
    }

    PersistenceUnits(int budget) {
        this.budget = budget;
    }

    /** Adds the units whose entities have one of these class loaders. A provider may serve other applications too. */
    public void addThoseLoadedBy(Set<ClassLoader> loaders, TransactionSynchronizationRegistry transactions) {
        declared = DeclaredUnit.readAll(loaders);
        if (HAS_ECLIPSELINK) {
            add(EclipseLinkUnit.loadedBy(loaders), transactions);
        }
        if (HAS_HIBERNATE) {
            add(HibernateUnit.loadedBy(loaders), transactions);
        }
    }

    /** Adds the units of these {@code EntityManagerFactory} objects, which must be Hibernate's. */
    public void addThoseOf(Collection<?> factories, TransactionSynchronizationRegistry transactions) {
        add(HibernateUnit.of(factories), transactions);
    }

    private void add(List<Unit> units, TransactionSynchronizationRegistry transactions) {
        registry = transactions;
        for (Unit unit : units) {
            if (!running.contains(unit)) {
                running.add(unit);
                unit.watch((context, mayBeOld) -> {
                    if (transactions.getTransactionStatus() == Status.STATUS_ACTIVE) {
                        usedIn(transactions).add(context, mayBeOld);
                    }
                });
            }
        }
    }

    private UsedContexts usedIn(TransactionSynchronizationRegistry transactions) {
        UsedContexts used = (UsedContexts) transactions.getResource(this);
        if (used == null) {
            used = new UsedContexts(budget);
            transactions.putResource(this, used);
        }
        return used;
    }

    List<Unit> running() {
        return running;
    }

    List<DeclaredUnit> declared() {
        return declared;
    }

    /** Throws with the fix where it cannot. */
    public void switchOffSharedCaches() {
        for (DeclaredUnit unit : declared) {
            if (!HAS_ECLIPSELINK && !HAS_HIBERNATE && !unit.setsCacheMode()) {
                throw new IllegalStateException("cdi-lock cannot reach the provider of the persistence unit "
                        + unit.name() + " to switch off its shared cache." + CACHE_FIX);
            }
        }
        List<String> switched = new ArrayList<>();
        for (Unit unit : running) {
            boolean omitsMode =
                    declared.stream().anyMatch(each -> each.name().equals(unit.name()) && !each.setsCacheMode());
            try {
                if (unit.switchOffDefaultCache(omitsMode)) {
                    switched.add(unit.name());
                }
            } catch (RuntimeException | LinkageError e) {
                throw new IllegalStateException(
                        "cdi-lock could not switch off the shared cache of the persistence unit " + unit.name() + "."
                                + CACHE_FIX,
                        e);
            }
        }
        if (!switched.isEmpty()) {
            LOG.log(
                    Level.INFO,
                    "cdi-lock has switched off JPA's shared cache for " + String.join(", ", switched)
                            + ", so that reads under a lock are fresh. @Cacheable entities stay cached.");
        }
    }

    /** Brings up to date the unchanged entities of the thread's transaction, or throws if that is past its budget. */
    public void refreshLoadedEntities(DataSource guarded) {
        TransactionSynchronizationRegistry transactions = registry;
        if (transactions != null && !running.isEmpty() && transactions.getTransactionStatus() == Status.STATUS_ACTIVE) {
            UsedContexts used = usedIn(transactions);
            running.forEach(unit -> unit.boundIn(transactions).ifPresent(context -> used.add(context, false)));
            used.refresh(guarded);
        }
    }
}
