package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import com.arjuna.ats.jta.cdi.TransactionExtension;
import dev.cdilock.Lease;
import dev.cdilock.LockLostException;
import dev.cdilock.LockRequest;
import dev.cdilock.Locks;
import dev.cdilock.internal.database.Action;
import dev.cdilock.internal.database.Books;
import dev.cdilock.internal.database.H2Database;
import dev.cdilock.internal.database.Teller;
import dev.cdilock.internal.database.Transactor;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.transaction.Status;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Which transactions a fence reaches, and what becomes of one that it refuses. */
class FencedTransactionsTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    private static H2Database database;
    private static Books books;
    private static App app;
    private static Locks locks;
    private static Transactor transactor;
    private static TransactionManager manager;
    private static Teller teller;

    @BeforeAll
    static void start() throws SQLException {
        database = new H2Database();
        books = Books.open(database, false);
        app = App.on(redis, Teller.class, Books.FenceProducer.class, Transactor.class, TransactionExtension.class);
        locks = app.locks();
        transactor = app.get(Transactor.class);
        manager = app.get(TransactionManager.class);
        teller = app.get(Teller.class);
    }

    @BeforeEach
    void emptyTheBooks() throws Exception {
        books.empty();
    }

    @AfterEach
    void nothingIsLeftHeld() throws Exception {
        if (manager.getTransaction() != null) {
            manager.rollback();
        }
        assertThat(app.held()).isEmpty();
    }

    @AfterAll
    static void stop() throws SQLException {
        app.close();
        database.close();
    }

    @Test
    void everyTransactionInTheBodyHasTheFenceBeforeItsFirstStatement() throws Exception {
        teller.fencedWithNoTransaction("a", () -> {
            long token = locks.current().fencingToken();
            Action check = () -> assertThat(books.highestToken()).isEqualTo(token);
            transactor.required(check);
            books.setEveryToken(1);
            transactor.requiresNew(check);
            books.setEveryToken(1);
            manager.begin();
            locks.current().joinTransaction();
            check.run();
            manager.commit();
        });

        books.setEveryToken(1);
        transactor.required(
                () -> assertThat(books.highestToken()).as("after the call").isOne());
    }

    @Test
    void aTransactionInsideTwoFencedCallsHasBothFences() throws Exception {
        teller.fencedWithNoTransaction(
                "a", () -> locks.named("b").fenced().run(lease -> transactor.required(() -> {})));

        assertThat(books.number("SELECT COUNT(*) FROM cdilock_fence WHERE token > 0"))
                .isEqualTo(2);
    }

    @Test
    void aRowIsNamedByTheHashOfThePrefixAndTheName() throws Exception {
        teller.fenced("dish:7", () -> {});

        assertThat(books.number(
                        "SELECT COUNT(*) FROM cdilock_fence WHERE name_hash = ?",
                        "5247b3f96c77459f3081e3fa853b338eba2f48509263ef2ac517a1a0eab0d8ad"))
                .isOne();
    }

    @Test
    void aLossRollsBackATransactionThatBeganInsideTheBody() throws Exception {
        assertThatThrownBy(() -> teller.fencedWithNoTransaction(
                        "a",
                        () -> transactor.required(() -> {
                            books.deposit("a");
                            redis.loseLease("a");
                        })))
                .isInstanceOf(LockLostException.class);

        assertThat(books.deposits("a")).isZero();
    }

    @Test
    void aLossAfterThatTransactionHasCommittedDoesNotFailTheCall() throws Exception {
        teller.fencedWithNoTransaction("a", () -> {
            transactor.required(() -> books.deposit("a"));
            redis.loseLease("a");
        });

        assertThat(books.deposits("a")).isOne();
    }

    @Test
    void aCallerThatCatchesTheFencesFailureCannotCommit() throws Exception {
        books.execute("DROP TABLE cdilock_fence");
        manager.begin();

        assertThatThrownBy(() -> locks.named("a").fenced().run(lease -> {})).hasMessageContaining("table is missing");

        assertThat(manager.getStatus()).isEqualTo(Status.STATUS_MARKED_ROLLBACK);
    }

    @Test
    void aRefusalEndsTheLease() throws Exception {
        CompletableFuture<Void> told = new CompletableFuture<>();

        assertThatThrownBy(() -> teller.fencedWithNoTransaction("a", () -> {
                    Lease lease = locks.current();
                    lease.onLost(() -> told.complete(null));
                    books.execute("UPDATE cdilock_fence SET token = " + (lease.fencingToken() + 1));
                    assertThatThrownBy(() -> transactor.required(() -> {})).isInstanceOf(LockLostException.class);
                    assertThat(lease.isValid()).isFalse();
                }))
                .isInstanceOf(LockLostException.class);

        assertThat(told).succeedsWithin(Duration.ofSeconds(30));
    }

    @Test
    void aRowFromAClockThatWasAheadRefusesHoldersOnlyUntilRedisHasBeenTold() throws Exception {
        teller.fenced("ahead", () -> {});
        long aDayAhead = books.highestToken() + (TimeUnit.DAYS.toMicros(1) << 10);
        books.setEveryToken(aDayAhead);

        assertThatThrownBy(() -> teller.fenced("ahead", () -> {})).isInstanceOf(LockLostException.class);

        await().ignoreException(LockLostException.class)
                .untilAsserted(() -> teller.fenced("ahead", () -> books.deposit("ahead")));
        assertThat(books.highestToken()).isGreaterThan(aDayAhead);
    }

    @Test
    void aNewTransactionDoesNotWaitForARowThatTheCallersTransactionKeptFromAnEarlierCall() throws Exception {
        manager.begin();
        teller.fenced("a", () -> {});

        transactor.requiresNew(() -> teller.fenced("a", () -> books.deposit("a")));

        assertThat(books.balance("a")).isOne();
    }

    @Test
    void aNewTransactionDoesNotCommitOnceTheOneThatHeldItsRowHasEnded() throws Exception {
        Throwable thrown = catchThrowable(() -> teller.fencedWithNoTransaction("a", () -> {
            manager.begin();
            locks.current().joinTransaction();
            Transaction outer = manager.suspend();
            transactor.required(() -> {
                books.deposit("a");
                Action.start(outer::rollback).join();
            });
        }));

        assertThat(thrown).hasStackTraceContaining("the outer transaction that held its fence has ended");
        assertThat(books.deposits("a")).isZero();
    }

    @Test
    void aFencedCallThatSawNoTransactionWarnsOnce() throws Exception {
        try (Logs logs = new Logs()) {
            for (int i = 0; i < 2; i++) {
                teller.fenced("a", () -> {});
                teller.fencedWithNoTransaction("a", () -> {});
                locks.named("a").fenced().run(lease -> {});
            }
            assertThat(logs.warnings())
                    .allMatch(warning -> warning.contains("saw no transaction"))
                    .satisfiesExactly(
                            method -> assertThat(method).contains("Teller#fencedWithNoTransaction"),
                            block -> assertThat(block).contains("FencedTransactionsTest.java:"));
        }
    }

    @Test
    void aRequestThatCannotBeFencedIsRefused() {
        LockRequest fenced = locks.named("a").fenced();

        assertThat(List.<Action>of(
                        fenced::shared,
                        () -> locks.named("a").permits(2).fenced(),
                        fenced::outsideTransaction,
                        fenced::acquire,
                        fenced::tryAcquire,
                        fenced::acquireAsync,
                        () -> fenced.fillOnce(Optional::empty, lease -> 1)))
                .allSatisfy(misuse -> assertThatThrownBy(misuse::run)
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining("fenced"));
    }
}
