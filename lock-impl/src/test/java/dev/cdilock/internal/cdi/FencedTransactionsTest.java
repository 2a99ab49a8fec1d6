package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.arjuna.ats.jta.cdi.TransactionExtension;
import dev.cdilock.HeldLease;
import dev.cdilock.Lease;
import dev.cdilock.LockLostException;
import dev.cdilock.LockRequest;
import dev.cdilock.internal.database.Action;
import dev.cdilock.internal.database.Books;
import dev.cdilock.internal.database.Teller;
import dev.cdilock.internal.database.Transactor;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Which transactions a fence reaches, and what becomes of one that it refuses. */
class FencedTransactionsTest extends WithBooks {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    private static Transactor transactor;
    private static Teller teller;

    @BeforeAll
    static void start() throws SQLException {
        open(redis, Teller.class, Books.FenceProducer.class, Transactor.class, TransactionExtension.class);
        transactor = app.get(Transactor.class);
        teller = app.get(Teller.class);
    }

    @Test
    void everyTransactionInTheBodyRaisesTheRowAtItsCommit() throws Exception {
        teller.guardedWithNoTransaction("a", () -> {
            long token = locks.current().fencingToken();

            transactor.required(() -> assertThat(books.highestToken()).isZero());
            assertThat(books.highestToken()).isEqualTo(token);
            transactor.requiresNew(() -> {});
            assertThat(books.highestToken()).isEqualTo(token + 1);
            manager.begin();
            locks.current().joinTransaction();
            manager.commit();
            assertThat(books.highestToken()).isEqualTo(token + 2);
            assertThat(locks.current().fencingToken()).isEqualTo(token);
        });

        books.setEveryToken(1);
        transactor.required(() -> {});
        assertThat(books.highestToken()).as("after the call").isOne();
    }

    @Test
    void aLeaseHasValuesForAnyNumberOfTransactionsAndItsSuccessorsAreAboveThem() throws Exception {
        for (int transactions : new int[] {3, 1_100}) {
            CompletableFuture<Void> successor;
            try (HeldLease unused = locks.named("a").acquire()) {
                successor = Action.start(() -> teller.guarded("a", () -> books.deposit("a")));
                for (int i = 0; i < transactions; i++) {
                    transactor.required(() -> {});
                }
            }
            successor.join();
        }

        assertThat(books.balance("a")).isEqualTo(2);
    }

    @Test
    void theRowIsWrittenAfterWhatTheBodyLeftForTheCommit() throws Exception {
        CompletableFuture<Long> atTheFlush = new CompletableFuture<>();

        teller.guarded(
                "a",
                () -> app.get(TransactionSynchronizationRegistry.class)
                        .registerInterposedSynchronization(new Synchronization() {
                            @Override
                            public void beforeCompletion() {
                                assertThatCode(() -> atTheFlush.complete(books.highestToken()))
                                        .doesNotThrowAnyException();
                            }

                            @Override
                            public void afterCompletion(int status) {}
                        }));

        assertThat(atTheFlush).isCompletedWithValue(0L);
        assertThat(books.highestToken()).isPositive();
    }

    @Test
    void transactionsOfOneLeaseOnSeveralThreadsDoNotRefuseEachOther() throws Exception {
        teller.guarded("a", () -> {});

        locks.named("a")
                .run(lease -> IntStream.range(0, 4)
                        .mapToObj(thread -> Action.start(() -> {
                            for (int i = 0; i < 50; i++) {
                                transactor.required(() -> {
                                    lease.joinTransaction();
                                    books.write("a", thread);
                                });
                            }
                        }))
                        .toList()
                        .forEach(CompletableFuture::join));

        assertThat(books.deposits("a")).isEqualTo(200);
    }

    @Test
    @SuppressWarnings("LockNotBeforeTry")
    void everyWayToTakeAnExclusiveLeaseIsFenced() throws Exception {
        transactor.required(() -> {
            locks.named("run").run(lease -> {});
            locks.named("acquire").fenced().acquire().close();
            locks.named("tryAcquire").tryAcquire().orElseThrow().close();
            locks.named("view").asLock().lock();
            locks.named("view").asLock().unlock();
        });

        assertThat(books.number("SELECT COUNT(*) FROM cdilock_fence WHERE token > 0"))
                .isEqualTo(4);
    }

    @Test
    void otherLeasesAreNotFenced() throws Exception {
        transactor.required(() -> {
            teller.unguarded("method", () -> {});
            locks.named("block").guardsDatabase(false).run(lease -> {});
            locks.named("outside").outsideTransaction().run(lease -> transactor.requiresNew(() -> {}));
            locks.named("shared").shared().run(lease -> {});
            locks.named("permit").permits(2).run(lease -> {});
            locks.named("fill").fillOnce(Optional::empty, lease -> 1);
        });

        assertThat(books.highestToken()).isZero();
    }

    @Test
    void oneTransactionMakesAThousandLockedCalls() throws Exception {
        transactor.required(() -> {
            for (int i = 0; i < 1_000; i++) {
                teller.guarded("account:" + i, () -> {});
            }
        });

        assertThat(books.number("SELECT COUNT(*) FROM cdilock_fence WHERE token > 0"))
                .isEqualTo(1_000);
    }

    @Test
    void aTransactionInsideTwoFencedCallsHasBothFences() throws Exception {
        teller.guardedWithNoTransaction(
                "a", () -> locks.named("b").fenced().run(lease -> transactor.required(() -> {})));

        assertThat(books.number("SELECT COUNT(*) FROM cdilock_fence WHERE token > 0"))
                .isEqualTo(2);
    }

    @Test
    void aRowIsNamedByTheHashOfThePrefixAndTheName() throws Exception {
        teller.guarded("dish:7", () -> {});

        assertThat(books.number(
                        "SELECT COUNT(*) FROM cdilock_fence WHERE name_hash = ?",
                        "5247b3f96c77459f3081e3fa853b338eba2f48509263ef2ac517a1a0eab0d8ad"))
                .isOne();
    }

    @Test
    void aLossRollsBackATransactionThatBeganInsideTheBody() throws Exception {
        assertThatThrownBy(() -> teller.guardedWithNoTransaction(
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
        teller.guardedWithNoTransaction("a", () -> {
            transactor.required(() -> books.deposit("a"));
            redis.loseLease("a");
        });

        assertThat(books.deposits("a")).isOne();
    }

    @Test
    void aCallerThatCatchesTheFencesFailureCannotCommit() throws Exception {
        books.execute("DROP TABLE cdilock_fence", "CREATE TABLE cdilock_fence (id INT)");
        manager.begin();

        assertThatThrownBy(() -> locks.named("a").fenced().run(lease -> {}))
                .hasMessageContaining("refuses the statements");

        assertThat(manager.getStatus()).isEqualTo(Status.STATUS_MARKED_ROLLBACK);
    }

    @Test
    void aRefusalEndsTheLease() throws Exception {
        CompletableFuture<Void> told = new CompletableFuture<>();

        assertThatThrownBy(() -> teller.guardedWithNoTransaction("a", () -> {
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
        teller.guarded("ahead", () -> {});
        long aDayAhead = books.highestToken() + (TimeUnit.DAYS.toMicros(1) << 10);
        books.setEveryToken(aDayAhead);

        assertThatThrownBy(() -> teller.guarded("ahead", () -> {})).isInstanceOf(LockLostException.class);

        await().ignoreException(LockLostException.class)
                .untilAsserted(() -> teller.guarded("ahead", () -> books.deposit("ahead")));
        assertThat(books.highestToken()).isGreaterThan(aDayAhead);
    }

    @Test
    void aNewTransactionDoesNotWaitForARowThatTheCallersTransactionKeptFromAnEarlierCall() throws Exception {
        manager.begin();
        teller.guarded("a", () -> {});

        transactor.requiresNew(() -> teller.guarded("a", () -> books.deposit("a")));

        assertThat(books.balance("a")).isOne();
    }

    @Test
    void aRequestThatCannotBeFencedIsRefused() {
        LockRequest fenced = locks.named("a").fenced();

        assertThat(List.<Action>of(
                        fenced::shared,
                        () -> locks.named("a").permits(2).fenced(),
                        fenced::outsideTransaction,
                        () -> fenced.guardsDatabase(false),
                        fenced::acquireAsync,
                        () -> fenced.fillOnce(Optional::empty, lease -> 1)))
                .allSatisfy(misuse -> assertThatThrownBy(misuse::run)
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining("fenced"));
    }
}
