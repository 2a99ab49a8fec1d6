package dev.cdilock.internal.cdi.boot;

import dev.cdilock.LockListener;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.call.Requests;
import dev.cdilock.internal.call.TransactionRule;
import dev.cdilock.internal.cdi.intercept.CallContext;
import dev.cdilock.internal.cdi.intercept.Skips;
import dev.cdilock.internal.cdi.intercept.TimerTransactions;
import dev.cdilock.internal.cdi.plan.Container;
import dev.cdilock.internal.cdi.plan.DatabaseUse;
import dev.cdilock.internal.cdi.plan.Plans;
import dev.cdilock.internal.config.SettingSource;
import dev.cdilock.internal.config.SettingsReader;
import dev.cdilock.internal.fence.OwnTransactions;
import dev.cdilock.internal.jta.Transactions;
import dev.cdilock.internal.monitor.Monitoring;
import dev.cdilock.internal.monitor.Outcome;
import dev.cdilock.internal.node.Backend;
import dev.cdilock.internal.node.Node;
import dev.cdilock.internal.node.RedisBackend;
import dev.cdilock.internal.once.OnceRule;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.DeploymentException;
import jakarta.transaction.TransactionManager;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The library's state in one application: its plans, settings and node.
 *
 * <p>The node starts with the application, or at the first call if that comes sooner, as from a {@code @Startup} EJB.
 * It does not start during validation, when the application's producers cannot yet use all of the container.
 */
public final class Deployment {
    private static final System.Logger LOG = System.getLogger(Deployment.class.getName());

    private final BeanManager beans;
    private final Plans plans;
    private final ApplicationBeans application;
    private final Platform platform;
    private final Skips skips = new Skips(System::nanoTime, this::countSkip);
    private final ReentrantLock lifecycle = new ReentrantLock();

    private volatile @Nullable LockSettings settings;
    private volatile @Nullable TransactionRule transactionRule;
    private volatile @Nullable FenceSetup fenceSetup;
    private volatile @Nullable CallContext calls;
    private volatile @Nullable Node node;
    private volatile @Nullable Monitoring monitoring;
    private volatile Runnable stopWatchingTheServer = () -> {};
    private volatile boolean idle;
    private volatile boolean injected;
    private boolean closed;

    public Deployment(BeanManager beans, Container container, Platform platform) {
        this.beans = beans;
        this.platform = platform;
        plans = new Plans(container);
        application = new ApplicationBeans(beans);
    }

    public Plans plans() {
        return plans;
    }

    public Platform platform() {
        return platform;
    }

    /** Starts the node if need be. */
    public CallContext calls() {
        var unused = node();
        return Objects.requireNonNull(calls);
    }

    /** Shows it each of the application's beans, before {@link #validate}. */
    public void offer(Bean<?> bean) {
        application.offer(bean);
    }

    /** Null in a container that has no JTA. Settled by the time that {@link #node} returns. */
    @Nullable
    public TransactionRule transactionRule() {
        return transactionRule;
    }

    /** Throws, saying what to add, if the application has no fence. Call it after {@link #node}. */
    public void requireFence() {
        Objects.requireNonNull(fenceSetup).require();
    }

    /**
     * Throws if the settings are bad, or if the application needs a Redis and it is not clear which.
     *
     * @param injected whether the application injects {@code Locks} or {@code LockInspector}
     */
    public void validate(boolean injected) {
        this.injected = injected;
        plans.unmatchedOverrides().forEach(warning -> LOG.log(Level.WARNING, warning));
        LockSettings effective = settings();
        try {
            findRedis(effective);
        } catch (DeploymentException e) {
            if (injected || !plans.isEmpty()) {
                throw e;
            }
            idle = true;
            LOG.log(Level.INFO, "cdi-lock stays idle, as no bean uses it. " + e.getMessage());
        }
        var unused = FenceSetup.named(application, effective, platform);
        if (effective.guardsDatabase()
                && (injected || !plans.methodsThat(DatabaseUse::guards).isEmpty())
                && Transactions.find(beans).isPresent()) {
            platform.expectGuardedDatabase();
        }
    }

    private Backend.Source findRedis(LockSettings effective) {
        Backend.Source ofTheTestKit = application.testKitBackend().orElse(null);
        if (ofTheTestKit != null) {
            return ofTheTestKit;
        }
        return RedisBackend.on(RedisSource.find(
                application, application.client().isPresent() ? effective : platform.withItsRedis(effective)));
    }

    /** Joins a transaction that this thread has just begun by hand to the leases in whose body it runs. */
    public void transactionBegun() {
        TransactionRule rule = transactionRule;
        if (rule != null) {
            rule.transactionBegun();
        }
    }

    public void applicationStarted() {
        if (!idle) {
            node();
        }
    }

    /** Comes at the very end of the application's start, and throws if its database can never be guarded. */
    public void applicationReady() {
        FenceSetup fences = fenceSetup;
        try {
            if (fences != null) {
                fences.tryDatabase(!plans.methodsThat(DatabaseUse::keepsMarks).isEmpty());
            }
        } catch (RuntimeException refused) {
            // Not every container says that a start has failed.
            close();
            throw refused;
        }
    }

    public LockSettings settings() {
        lifecycle.lock();
        try {
            LockSettings known = settings;
            if (known == null) {
                known = readSettings();
                settings = known;
            }
            return known;
        } finally {
            lifecycle.unlock();
        }
    }

    public Node node() {
        Node running = node;
        return running != null ? running : start();
    }

    /** Comes before the application's own observers of the stop, which may take locks on any thread. */
    public void applicationStopping() {
        Node running = node;
        if (running != null) {
            running.engine().admitAfterDrain();
        }
    }

    public void close() {
        lifecycle.lock();
        try {
            if (closed) {
                return;
            }
            closed = true;
        } finally {
            lifecycle.unlock();
        }
        stopWatchingTheServer.run();
        Node running = node;
        if (running != null) {
            running.close();
        }
        FenceSetup fences = fenceSetup;
        if (fences != null) {
            fences.close();
        }
        Monitoring watching = monitoring;
        if (watching != null) {
            watching.close();
        }
        application.destroyDependents();
    }

    private Node start() {
        if (lifecycle.isHeldByCurrentThread()) {
            throw new IllegalStateException("A lock was used while cdi-lock was starting. The producers of its Redis"
                    + " client and settings, and the constructors of its listeners, cannot take locks.");
        }
        lifecycle.lock();
        try {
            Node running = node;
            if (running == null) {
                if (closed) {
                    throw new IllegalStateException("A lock was used after the application had stopped");
                }
                running = startNode();
                node = running;
            }
            return running;
        } finally {
            lifecycle.unlock();
        }
    }

    private Node startNode() {
        LockSettings effective = settings();
        Backend.Source redis = findRedis(effective);
        Transactions transactions = Transactions.find(beans).orElse(null);
        if (transactions == null && plans.anyHas("jakarta.transaction.Transactional") && hasTransactionManager()) {
            throw new DeploymentException(
                    "A @Locked method is @Transactional, but there is no TransactionSynchronizationRegistry in JNDI or"
                            + " as a bean, so its lock cannot guard the transaction. Produce one as a bean.");
        }
        FenceSetup fences = new FenceSetup(application, effective, platform, transactions);
        fences.start(plans, injected);
        fenceSetup = fences;
        Monitoring watching = new Monitoring(beans, application.adapters(), effective);
        try {
            plans.watchTemplates(watching::expect);
            List<LockListener> listeners = new ArrayList<>(watching.listeners());
            listeners.addAll(application.listeners());
            Node started = Node.startOn(redis, effective, listeners);
            TimerTransactions forTimers = null;
            if (transactions != null) {
                forTimers = new TimerTransactions(
                        transactions, application.own(OwnTransactions.class), application.own(OwnTransactions.class));
                Requests requests = RequestMark.requestsOf(application.own(RequestMark.class));
                transactionRule = new TransactionRule(started.engine(), transactions, fences, requests);
            }
            calls = new CallContext(
                    started.engine(), new OnceRule(started.engine(), transactionRule), skips, forTimers);
            watching.start(started);
            monitoring = watching;
            stopWatchingTheServer = platform.beforeAnEarlyStop(started.engine()::drain);
            return started;
        } catch (RuntimeException e) {
            watching.close();
            throw e;
        }
    }

    /** Without one, {@code @Transactional} does nothing, as in a unit test, or is the application's own. */
    private boolean hasTransactionManager() {
        return !beans.getBeans(TransactionManager.class).isEmpty();
    }

    private void countSkip(String template, Outcome outcome) {
        Monitoring watching = monitoring;
        if (watching != null) {
            watching.skipped(template, outcome);
        }
    }

    private LockSettings readSettings() {
        SettingsReader reader = new SettingsReader(SettingSource.ofContainer());
        reader.requireKeysToCount();
        LockSettings produced = application.settings().orElse(null);
        if (produced == null) {
            return reader.read();
        }
        if (!reader.presentKeys().isEmpty()) {
            LOG.log(Level.WARNING, "The LockSettings bean wins, so these are ignored: " + reader.presentKeys());
        }
        return produced;
    }
}
