package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.arjuna.ats.jta.cdi.TransactionExtension;
import dev.cdilock.Lease;
import dev.cdilock.LockLostException;
import dev.cdilock.Locked;
import dev.cdilock.Locks;
import dev.cdilock.internal.database.Action;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.UserTransaction;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Transactions that the application begins by hand: the lease sees them, or the deployment fails. */
class ByHandTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    /** A standalone Narayana does not make it a bean. */
    @Dependent
    public static class Producer {
        @Produces
        UserTransaction transaction() {
            return com.arjuna.ats.jta.UserTransaction.userTransaction();
        }
    }

    public interface Runner {
        void inTransaction(Action work) throws Exception;
    }

    @ApplicationScoped
    public static class WithField implements Runner {
        @Inject
        UserTransaction transaction;

        @Override
        @Locked("name")
        public void inTransaction(Action work) throws Exception {
            transaction.begin();
            work.run();
            transaction.commit();
        }
    }

    @Dependent
    public static class Inheriting extends WithField {}

    /** It is not locked itself, and hands its transaction on. */
    @Dependent
    public static final class WithConstructor implements Runner {
        private final UserTransaction transaction;

        @Inject
        WithConstructor(UserTransaction transaction) {
            this.transaction = transaction;
        }

        @Override
        public void inTransaction(Action work) throws Exception {
            run(transaction, work);
        }

        private static void run(UserTransaction given, Action work) throws Exception {
            given.begin();
            work.run();
            given.commit();
        }
    }

    @ApplicationScoped
    public static class WithSetter implements Runner {
        private UserTransaction transaction;

        @Inject
        void setTransaction(UserTransaction transaction) {
            this.transaction = transaction;
        }

        UserTransaction transaction() {
            return transaction;
        }

        @Override
        @Locked("name")
        public void inTransaction(Action work) throws Exception {
            transaction().begin();
            work.run();
            transaction().commit();
        }
    }

    @ApplicationScoped
    public static class Unseen {
        @Inject
        TransactionManager manager;

        @Inject
        Instance<Object> beans;

        @Inject
        UserTransaction injected;

        @Inject
        Locks locks;

        private UserTransaction kept;

        @PostConstruct
        void keep() {
            kept = beans.select(UserTransaction.class).get();
        }

        @Locked
        public void onTheManager() throws Exception {
            manager.begin();
        }

        @Locked
        public void lookedUp() throws Exception {
            lookUp().begin();
        }

        @Locked
        public void keptFromALookUp() throws Exception {
            kept.begin();
        }

        @Locked
        public void inALambda() throws Exception {
            Action begin = () -> onTheManagerPrivately();
            begin.run();
        }

        @Locked
        public void blamelessWhenInjected() throws Exception {
            injected.begin();
        }

        @Locked
        public void blamelessWhenJoined() throws Exception {
            manager.begin();
            locks.current().joinTransaction();
        }

        @Locked(guardsDatabase = false)
        public void blamelessWhenItGuardsSomethingElse() throws Exception {
            manager.begin();
        }

        @Locked(shared = true)
        public void blamelessWhenShared() throws Exception {
            manager.begin();
        }

        private void onTheManagerPrivately() throws Exception {
            manager.begin();
        }

        @SuppressWarnings("BanJNDI") // It never runs.
        private static UserTransaction lookUp() throws NamingException {
            return InitialContext.doLookup("java:comp/UserTransaction");
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {WithField.class, Inheriting.class, WithConstructor.class, WithSetter.class})
    void aLossRollsBackTheTransactionOfAnInjectedUserTransaction(Class<? extends Runner> type) {
        try (App app = App.on(redis, type, Producer.class, TransactionExtension.class)) {
            Runner runner = app.get(type);

            assertThatThrownBy(() -> app.locks().named("name").run(lease -> runner.inTransaction(() -> lose(lease))))
                    .isInstanceOf(RollbackException.class);
        }
    }

    @Test
    void aBeginAfterALossThrowsAndLeavesNoTransaction() throws Exception {
        try (App app = App.on(redis, WithConstructor.class, Producer.class, TransactionExtension.class)) {
            Runner runner = app.get(WithConstructor.class);

            assertThatThrownBy(() -> app.locks().named("name").run(lease -> {
                        lose(lease);
                        runner.inTransaction(() -> {
                            throw new AssertionError("The work ran");
                        });
                    }))
                    .isInstanceOf(LockLostException.class);

            assertThat(app.get(TransactionManager.class).getStatus()).isEqualTo(Status.STATUS_NO_TRANSACTION);
        }
    }

    @Test
    void aTransactionThatCannotBeSeenFailsTheDeploymentWithItsFix() {
        assertThat(App.failure(redis.settings(), Unseen.class, Producer.class, TransactionExtension.class))
                .contains("#onTheManager()", "#lookedUp()", "#keptFromALookUp()", "#inALambda()")
                .contains("injected into a field", "joinTransaction()", "guardsDatabase = false")
                .doesNotContain("blameless");
    }

    @Test
    void anApplicationThatGuardsNoDatabaseMayBeginWhatItLikes() {
        try (App app = App.start(
                redis.settings().withGuardsDatabase(false), Unseen.class, Producer.class, TransactionExtension.class)) {
            assertThat(app.held()).isEmpty();
        }
    }

    private static void lose(Lease lease) {
        redis.loseLease("name");
        await().until(() -> !lease.isValid());
    }
}
