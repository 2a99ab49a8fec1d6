package dev.cdilock.internal.jpa;

import dev.cdilock.internal.config.OptionalApi;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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

    private final List<Unit> running;
    private final List<DeclaredUnit> declared;
    private final int budget;
    private volatile @Nullable TransactionSynchronizationRegistry registry;

    PersistenceUnits(List<Unit> running, List<DeclaredUnit> declared, int budget) {
        this.running = running;
        this.declared = declared;
        this.budget = budget;
    }

    /** Returns the units whose entities have one of these class loaders. A provider may serve other applications too. */
    public static PersistenceUnits loadedBy(Set<ClassLoader> loaders) {
        List<Unit> running = new ArrayList<>();
        if (HAS_ECLIPSELINK) {
            running.addAll(EclipseLinkUnit.loadedBy(loaders));
        }
        if (HAS_HIBERNATE) {
            running.addAll(HibernateUnit.loadedBy(loaders));
        }
        return new PersistenceUnits(running, DeclaredUnit.readAll(loaders), BUDGET);
    }

    /** Returns the units of these {@code EntityManagerFactory} objects, as far as they are Hibernate's. */
    public static PersistenceUnits of(Collection<?> factories) {
        return new PersistenceUnits(HAS_HIBERNATE ? HibernateUnit.of(factories) : List.of(), List.of(), BUDGET);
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
            try {
                if (unit.switchOffDefaultCache()) {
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

    /** Starts to note which persistence contexts each transaction uses. Called once. */
    public void watch(TransactionSynchronizationRegistry transactions) {
        registry = transactions;
        running.forEach(unit -> unit.watch(context -> {
            if (transactions.getTransactionStatus() == Status.STATUS_ACTIVE) {
                Used used = (Used) transactions.getResource(this);
                if (used == null) {
                    used = new Used();
                    transactions.putResource(this, used);
                }
                used.contexts.add(context);
            }
        }));
    }

    /** Brings up to date the unchanged entities of the thread's transaction, or throws if that is past its budget. */
    public void refreshLoadedEntities() {
        TransactionSynchronizationRegistry transactions = registry;
        if (transactions == null
                || transactions.getTransactionStatus() != Status.STATUS_ACTIVE
                || !(transactions.getResource(this) instanceof Used used)) {
            return;
        }
        if (used.refreshed > budget) {
            throw new IllegalStateException(("This transaction has taken so many locks with entities loaded that"
                            + " cdi-lock has read %d of them again, and its budget is %d. Give each locked call a"
                            + " transaction of its own, or call flush() and clear() on the entity manager between"
                            + " them. A lock that guards no database can set guardsDatabase = false.")
                    .formatted(used.refreshed, budget));
        }
        // A refresh may use contexts of its own, which end with it.
        List<Unit.Context> contexts = List.copyOf(used.contexts);
        try {
            contexts.forEach(context -> used.refreshed += context.refresh());
        } finally {
            used.contexts.retainAll(contexts);
        }
    }

    /** One transaction's state. */
    private static final class Used {
        final Set<Unit.Context> contexts = new LinkedHashSet<>();
        long refreshed;
    }
}
