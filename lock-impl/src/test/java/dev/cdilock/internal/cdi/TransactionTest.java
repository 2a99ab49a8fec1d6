package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import com.arjuna.ats.jta.cdi.TransactionExtension;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockLostException;
import dev.cdilock.Locked;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The transaction rules, against Narayana and its own {@code @Transactional} interceptors. */
class TransactionTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    private static App app;
    private static Service service;
    private static TransactionManager manager;

    /** How each transaction that did {@link #work} ended. */
    private final List<String> outcomes = new CopyOnWriteArrayList<>();

    public interface Body {
        void run() throws Exception;
    }

    @ApplicationScoped
    public static class Service {
        @Locked(value = "name", maxWait = "0")
        public void locked(Body body) throws Exception {
            body.run();
        }

        @Locked("name")
        @Transactional
        public void transactional(Body body) throws Exception {
            body.run();
        }

        @Locked("name")
        @Transactional(dontRollbackOn = RuntimeException.class)
        public void neverRollsBack(Body body) throws Exception {
            body.run();
        }

        @Locked("name")
        @Transactional(Transactional.TxType.REQUIRES_NEW)
        public void inNewTransaction(Body body) throws Exception {
            body.run();
        }

        @Locked(value = "name", maxHold = "1s", interruptOnLoss = true)
        @Transactional
        public void interruptible(Body body) throws Exception {
            body.run();
        }

        @Locked(value = "name", maxWait = "0")
        public CompletableFuture<String> async(CompletableFuture<String> work) {
            return work;
        }
    }

    @BeforeAll
    static void start() {
        app = App.on(redis, Service.class, Heard.class, TransactionExtension.class);
        service = app.get(Service.class);
        manager = app.get(TransactionManager.class);
    }

    @AfterEach
    void nothingIsLeftHeld() throws Exception {
        manager.setTransactionTimeout(0);
        if (manager.getTransaction() != null) {
            manager.rollback();
        }
        assertThat(app.held()).isEmpty();
    }

    @AfterAll
    static void stop() {
        app.close();
    }

    @Test
    void theLockSpansTheMethodsOwnTransaction() throws Exception {
        service.transactional(() -> onCompletion(() -> {}, () -> outcomes.add("ended holding " + app.held())));
        assertThat(outcomes).containsExactly("ended holding [name]");
    }

    @Test
    void theReleaseWaitsForTheCallersTransactionAndTheThreadCanReenterMeanwhile() throws Exception {
        manager.begin();
        service.transactional(this::work);
        assertThat(app.held()).containsExactly("name");
        assertThatThrownBy(app.locks()::current).isInstanceOf(IllegalStateException.class);
        service.locked(() -> {});
        manager.commit();
        assertThat(outcomes).containsExactly("committed");
    }

    @Test
    void theReleaseWaitsForTheCallersTransactionAfterTheBodyThrew() throws Exception {
        manager.begin();
        assertThatThrownBy(() -> service.transactional(() -> {
                    throw new ArithmeticException();
                }))
                .isInstanceOf(ArithmeticException.class);
        assertThat(app.held()).containsExactly("name");
    }

    @Test
    void theReleaseWaitsForATransactionThatTheBodyBeganAndLeftOpen() throws Exception {
        service.locked(manager::begin);
        assertThat(app.held()).containsExactly("name");
        manager.commit();
    }

    @Test
    void theReleaseDoesNotWaitForATransactionThatWasSuspendedAroundTheBody() throws Exception {
        manager.begin();
        service.inNewTransaction(this::work);
        assertThat(app.held()).isEmpty();
    }

    @Test
    void aLossRollsTheMethodsTransactionBack() {
        assertThatThrownBy(() -> service.transactional(this::workAndLose))
                .isInstanceOf(LockLostException.class)
                .hasNoSuppressedExceptions();
        assertThat(outcomes).containsExactly("rolled back");
    }

    @Test
    void aLossRollsBackWhateverDontRollbackOnSays() {
        assertThatThrownBy(() -> service.neverRollsBack(this::workAndLose)).isInstanceOf(LockLostException.class);
        assertThat(outcomes).containsExactly("rolled back");
    }

    @Test
    void aLossDoomsTheCallersTransactionEvenIfTheCallerCatchesIt() throws Exception {
        manager.begin();
        assertThatThrownBy(() -> service.locked(this::workAndLose)).isInstanceOf(LockLostException.class);
        assertThat(manager.getStatus()).isEqualTo(Status.STATUS_MARKED_ROLLBACK);
    }

    @Test
    void aCheckedExceptionCommitsUnlessTheLeaseIsLost() {
        assertThatThrownBy(() -> service.transactional(() -> {
                    work();
                    throw new IOException();
                }))
                .isInstanceOf(IOException.class)
                .hasNoSuppressedExceptions();
        Throwable thrown = catchThrowable(() -> service.transactional(() -> {
            workAndLose();
            throw new IOException();
        }));
        assertThat(thrown).isInstanceOf(IOException.class);
        assertThat(thrown.getSuppressed()).singleElement().isInstanceOf(LockLostException.class);
        assertThat(outcomes).containsExactly("committed", "rolled back");
    }

    @Test
    void aLossAfterTheMethodReturnedStopsTheCallersCommit() throws Exception {
        manager.begin();
        service.locked(this::work);
        lose();
        assertThatThrownBy(manager::commit)
                .isInstanceOf(RollbackException.class)
                .hasStackTraceContaining(LockLostException.class.getName());
        assertThat(outcomes).containsExactly("rolled back");
    }

    @Test
    void aLossDuringTheFlushStopsTheCommit() {
        assertThatThrownBy(() -> service.transactional(() -> {
                    work();
                    onCompletion(() -> lose(), () -> {});
                }))
                .hasStackTraceContaining(LockLostException.class.getName());
        assertThat(outcomes).containsExactly("rolled back");
    }

    @Test
    void aLossAfterTheCommitGoesToListenersAndTheLogAndNotToTheCaller() throws Exception {
        try (Logs logs = new Logs()) {
            service.transactional(() -> {
                work();
                onCompletion(() -> {}, () -> lose());
            });
            assertThat(logs.warnings()).singleElement().asString().contains("was lost", "has committed");
        }
        assertThat(outcomes).containsExactly("committed");
        assertThat(app.get(Heard.class).events()).contains("lost [name]");
    }

    @Test
    void aLossAfterANestedCommitDoesNotFailTheOuterCall() throws Exception {
        CompletableFuture<Void> told = new CompletableFuture<>();
        service.locked(() -> {
            app.locks().current().onLost(() -> told.complete(null));
            service.transactional(this::work);
            lose();
        });
        assertThat(outcomes).containsExactly("committed");
        assertThat(told).succeedsWithin(Duration.ofSeconds(30));
    }

    @Test
    void aNestedCommitDoesNotSaveTheOuterCallsOwnTransaction() {
        assertThatThrownBy(() -> service.transactional(() -> {
                    service.inNewTransaction(this::work);
                    workAndLose();
                }))
                .isInstanceOf(LockLostException.class);
        assertThat(outcomes).containsExactly("committed", "rolled back");
    }

    @Test
    void aTimeoutOnTheReapersThreadDoesNotReleaseUnderTheRunningBody() throws Exception {
        manager.setTransactionTimeout(1);
        manager.begin();
        service.locked(() -> {
            // Narayana calls the callbacks that are not interposed last, so after the library's.
            manager.getTransaction().registerSynchronization(new Callbacks(() -> {}, () -> outcomes.add("timed out")));
            await().atMost(Duration.ofSeconds(30)).until(() -> !outcomes.isEmpty());
            assertThat(app.held()).containsExactly("name");
            assertThat(app.locks().current().isValid()).isTrue();
        });
        assertThat(app.held()).isEmpty();

        service.locked(() -> assertThat(app.held()).containsExactly("name"));
        assertThat(app.held())
                .as("after a call in the transaction that had timed out")
                .isEmpty();
    }

    @Test
    void aTimeoutAfterTheMethodReturnedReleases() throws Exception {
        manager.setTransactionTimeout(1);
        manager.begin();
        service.locked(() -> {});
        await().atMost(Duration.ofSeconds(30)).until(() -> app.held().isEmpty());
    }

    @Test
    void aMethodRunsLockedInATransactionThatIsAlreadyMarkedForRollback() throws Exception {
        manager.begin();
        manager.setRollbackOnly();
        service.locked(() -> outcomes.add("ran holding " + app.held()));
        assertThat(outcomes).containsExactly("ran holding [name]");
    }

    @Test
    void theInterruptOfALossDoesNotReachTheRollback() {
        assertThatThrownBy(() -> service.interruptible(() -> {
                    onCompletion(() -> {}, () -> outcomes.add("interrupted " + Thread.interrupted()));
                    while (!Thread.currentThread().isInterrupted()) {
                        LockSupport.park();
                    }
                }))
                .isInstanceOf(LockLostException.class);
        assertThat(outcomes).containsExactly("interrupted false");
    }

    @Test
    void aStageInTheCallersTransactionHoldsUntilBothHaveEnded() throws Exception {
        CompletableFuture<String> first = new CompletableFuture<>();
        manager.begin();
        CompletableFuture<String> result = service.async(first);
        assertThatThrownBy(() -> service.locked(() -> {})).isInstanceOf(LockBusyException.class);
        first.complete("done");
        assertThat(result).as("a caller may wait for it before committing").isCompletedWithValue("done");
        assertThat(app.held()).containsExactly("name");
        manager.commit();

        CompletableFuture<String> second = new CompletableFuture<>();
        manager.begin();
        result = service.async(second);
        manager.commit();
        assertThat(app.held()).containsExactly("name");
        second.complete("done");
        assertThat(result).isCompletedWithValue("done");
    }

    private void workAndLose() {
        work();
        lose();
    }

    /** Returns once the holder knows. */
    private static void lose() {
        List<String> heard = app.get(Heard.class).events();
        heard.clear();
        redis.loseLease("name");
        await().pollInterval(Duration.ofMillis(5)).until(() -> heard.contains("lost [name]"));
    }

    private void work() {
        app.get(TransactionSynchronizationRegistry.class).registerInterposedSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {}

            @Override
            public void afterCompletion(int status) {
                outcomes.add(status == Status.STATUS_COMMITTED ? "committed" : "rolled back");
            }
        });
    }

    /** Registers callbacks as a persistence context does. */
    private static void onCompletion(Runnable before, Runnable after) {
        app.get(TransactionSynchronizationRegistry.class)
                .registerInterposedSynchronization(new Callbacks(before, after));
    }

    private record Callbacks(Runnable before, Runnable after) implements Synchronization {
        @Override
        public void beforeCompletion() {
            before.run();
        }

        @Override
        public void afterCompletion(int status) {
            after.run();
        }
    }
}
