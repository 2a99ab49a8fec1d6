package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cdilock.LockLostException;
import dev.cdilock.Locked;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.Transactional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A transactional method in a container that has no {@code TransactionSynchronizationRegistry}. */
public class NoRegistryTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    private static final AtomicInteger commits = new AtomicInteger();

    @ApplicationScoped
    public static class Ledger {
        @Locked("ledger")
        @Transactional
        public void book(Runnable work) {
            work.run();
        }
    }

    @Transactional
    @Interceptor
    @Priority(Interceptor.Priority.PLATFORM_BEFORE + 200)
    public static class OwnTransactions {
        @AroundInvoke
        Object commit(InvocationContext invocation) throws Exception {
            Object result = invocation.proceed();
            commits.incrementAndGet();
            return result;
        }
    }

    @Dependent
    public static class Manager {
        @Produces
        TransactionManager manager() {
            return com.arjuna.ats.jta.TransactionManager.transactionManager();
        }
    }

    @Test
    void aTransactionOfTheApplicationsOwnDoesNotCommitAfterALoss() {
        try (App app = App.on(redis, Ledger.class, OwnTransactions.class)) {
            Ledger ledger = app.get(Ledger.class);
            ledger.book(() -> {});

            assertThatThrownBy(() -> ledger.book(() -> redis.loseLease("ledger")))
                    .isInstanceOf(LockLostException.class);
            assertThat(commits).hasValue(1);
        }
    }

    @Test
    void jtaWithNoRegistryFailsTheDeployment() {
        assumeTrue(App.CONTAINER.startsWith("Weld"), "OpenWebBeans loads Narayana's extension, which has a registry");
        assertThat(App.failure(redis.settings(), Ledger.class, Manager.class))
                .contains("there is no TransactionSynchronizationRegistry");
    }
}
