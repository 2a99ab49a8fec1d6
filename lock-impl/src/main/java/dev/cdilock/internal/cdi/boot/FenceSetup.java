package dev.cdilock.internal.cdi.boot;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.call.Fences;
import dev.cdilock.internal.cdi.plan.DatabaseUse;
import dev.cdilock.internal.cdi.plan.Plans;
import dev.cdilock.internal.fence.Fence;
import dev.cdilock.internal.fence.OwnTransactions;
import dev.cdilock.internal.jta.Transactions;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.DeploymentException;
import java.lang.System.Logger.Level;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Finds the database that an application's locks guard: the one that it names, or else the only one that it uses. That
 * happens at the start if a lock is known to guard one, and otherwise when the first such lock meets a transaction.
 */
final class FenceSetup implements Fences {
    private static final System.Logger LOG = System.getLogger(Deployment.class.getName());
    private static final String NAME_ONE = "Produce the JTA DataSource that locked code writes to with the qualifier"
            + " @LockFence, or set cdilock.fence.data-source to its name.";

    private final ApplicationBeans application;
    private final LockSettings settings;
    private final Platform platform;
    private final @Nullable Transactions transactions;
    private final ReentrantLock searching = new ReentrantLock();
    private volatile @Nullable Found found;

    /**
     * @param fence null if there is no database to guard
     * @param problem why nothing can be fenced, in sentences; empty if it can
     */
    private record Found(@Nullable Fence fence, String problem) {}

    FenceSetup(
            ApplicationBeans application,
            LockSettings settings,
            Platform platform,
            @Nullable Transactions transactions) {
        this.application = application;
        this.settings = settings;
        this.platform = platform;
        this.transactions = transactions;
    }

    /** @throws DeploymentException if the application names more than one data source */
    static Optional<Supplier<DataSource>> named(
            ApplicationBeans application, LockSettings settings, Platform platform) {
        Bean<?> bean = application.fenceDataSource().orElse(null);
        if (bean == null) {
            return settings.fenceDataSource().map(name -> () -> platform.dataSource(name));
        }
        if (settings.fenceDataSource().isPresent()) {
            throw new DeploymentException(
                    "cdilock.fence.data-source is set, and " + bean + " is qualified @LockFence. Keep one of them.");
        }
        return Optional.of(() -> application.reference(bean, DataSource.class));
    }

    /** Fails the deployment if a method is certain to need a fence that cannot be had. */
    void start(Plans plans, boolean injectsLocks) {
        if (!injectsLocks && plans.methodsThat(DatabaseUse::guards).isEmpty()) {
            return;
        }
        Found result = search();
        if (!result.problem.isEmpty()) {
            refuse(result.problem, "are fenced", plans.methodsThat(DatabaseUse::insists));
            if (result.fence != null) {
                refuse(
                        result.problem,
                        "are transactional",
                        plans.methodsThat(use -> use.guards() && use.isTransactional()));
                refuse(result.problem, "are @Once", plans.methodsThat(DatabaseUse::keepsMarks));
            }
        }
    }

    private static void refuse(String problem, String what, List<String> methods) {
        if (!methods.isEmpty()) {
            throw new DeploymentException(
                    problem + " These locked methods " + what + ":\n  - " + String.join("\n  - ", methods));
        }
    }

    /** Throws if the database can never be guarded. */
    void tryDatabase(boolean keepsMarks) {
        Found result = found;
        if (result != null && result.fence != null && result.problem.isEmpty()) {
            // A name that is misspelt is no outage.
            settings.fenceDataSource().ifPresent(platform::dataSource);
            result.fence.tryDatabase();
            if (keepsMarks) {
                result.fence.tryMarks();
            }
        }
    }

    @Override
    public @Nullable Fence find() {
        return search().fence;
    }

    @Override
    public void require() {
        String problem = search().problem;
        if (!problem.isEmpty()) {
            throw new IllegalStateException("A lock is fenced. " + problem);
        }
    }

    void close() {
        Found result = found;
        if (result != null && result.fence != null) {
            result.fence.close();
        }
    }

    private Found search() {
        Found known = found;
        if (known != null) {
            return known;
        }
        searching.lock();
        try {
            known = found;
            if (known == null) {
                known = searchNow();
                found = known;
            }
            return known;
        } finally {
            searching.unlock();
        }
    }

    private Found searchNow() {
        if (!settings.guardsDatabase()) {
            return new Found(null, "The fence is off, as cdilock.guards-database is false. Drop that, or drop fenced.");
        }
        if (transactions == null) {
            return new Found(
                    null,
                    "The fence needs JTA, but there is no TransactionSynchronizationRegistry in JNDI or as a bean.");
        }
        DataAccess access = platform.dataAccess();
        Map<String, Supplier<DataSource>> choices = named(application, settings, platform)
                .map(source -> Collections.singletonMap("", source))
                .orElseGet(access::dataSources);
        if (choices.isEmpty()) {
            LOG.log(
                    Level.INFO,
                    "cdi-lock found no JTA data source, so its locks fence no database. If they should: " + NAME_ONE);
            return new Found(null, "The fence has no data source. " + NAME_ONE);
        }
        access.switchOffSharedCaches();
        String problem = choices.size() == 1
                ? ""
                : "cdi-lock cannot tell which database its locks guard: the application uses "
                        + String.join(" and ", choices.keySet()) + ". " + NAME_ONE + " " + Fence.OPT_OUT;
        Supplier<DataSource> source = problem.isEmpty()
                ? new FetchedOnce(choices.values().iterator().next())
                : () -> {
                    throw new IllegalStateException(problem);
                };
        OwnTransactions own = application.own(OwnTransactions.class);
        return new Found(
                new Fence(transactions, own, source, settings, () -> access.refreshLoadedEntities(source.get())),
                problem);
    }

    /** Fetched by the first thread that needs it, which has the application's JNDI names. */
    private static final class FetchedOnce implements Supplier<DataSource> {
        private final Supplier<DataSource> fetch;
        private volatile @Nullable DataSource fetched;

        FetchedOnce(Supplier<DataSource> fetch) {
            this.fetch = fetch;
        }

        @Override
        public DataSource get() {
            DataSource known = fetched;
            return known != null ? known : fetchOnce();
        }

        private synchronized DataSource fetchOnce() {
            DataSource known = fetched;
            if (known == null) {
                known = fetch.get();
                fetched = known;
            }
            return known;
        }
    }
}
