package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.arjuna.ats.jta.cdi.TransactionExtension;
import dev.cdilock.HeldLease;
import dev.cdilock.Leadership;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockLostException;
import dev.cdilock.LockRequest;
import dev.cdilock.internal.database.Action;
import dev.cdilock.internal.database.Transactor;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Leases from {@code acquire}, and the transactions around them. */
class OpenLeaseTest extends WithBooks {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    @BeforeAll
    static void start() throws SQLException {
        open(redis, Transactor.class, TransactionExtension.class);
    }

    @Test
    void aCloseOrAnUnlockInATransactionFreesTheLockWhenThatEnds() throws Exception {
        manager.begin();
        HeldLease lease = locks.named("a").acquire();
        lease.close();
        lease.close();
        locks.named("b").tryAcquire().orElseThrow().close();
        lockAndUnlock(locks.named("c"));

        assertThat(lease.isValid()).isFalse();
        assertThat(app.held()).containsExactly("a", "b", "c");
        manager.commit();
    }

    @Test
    void aTransactionThatBeginsWhileTheLeaseIsOpenJoinsIt() throws Exception {
        HeldLease lease = locks.named("a").acquire();

        assertThatThrownBy(() -> app.get(Transactor.class).required(() -> {
                    books.deposit("a");
                    redis.loseLease("a");
                }))
                .isInstanceOf(LockLostException.class);

        assertThat(books.deposits("a")).isZero();
        assertThatThrownBy(lease::close).isInstanceOf(LockLostException.class);
    }

    @Test
    void aLossDuringTheFlushRollsBackALeaseThatIsClosedAlready() throws Exception {
        manager.begin();
        try (HeldLease unused = locks.named("a").acquire()) {
            books.deposit("a");
            app.get(TransactionSynchronizationRegistry.class).registerInterposedSynchronization(new Synchronization() {
                @Override
                public void beforeCompletion() {
                    redis.loseLease("a");
                }

                @Override
                public void afterCompletion(int status) {}
            });
        }

        assertThatThrownBy(manager::commit).isInstanceOf(RollbackException.class);
        assertThat(books.deposits("a")).isZero();
    }

    @Test
    void aLossAfterTheCommitIsReportedOnlyToAnotherThread() throws Exception {
        manager.begin();
        HeldLease own = locks.named("a").acquire();
        HeldLease handedOver = locks.named("b").acquire();
        manager.commit();
        redis.loseLease("a");
        redis.loseLease("b");

        own.close();
        assertThatThrownBy(Action.start(handedOver::close)::join).hasCauseInstanceOf(LockLostException.class);
    }

    @Test
    void theNextRequestOnTheThreadIsAStrangerToAnOpenLease() {
        onAPooledThread(() -> {
            HeldLease lease = inARequest(() -> locks.named("a").acquire());
            redis.loseLease("a");

            inARequest(() -> {
                app.get(Transactor.class).required(() -> books.deposit("a"));
                return true;
            });

            assertThat(books.deposits("a")).isOne();
            assertThatThrownBy(lease::close).isInstanceOf(LockLostException.class);
        });
    }

    @Test
    void onlyTheRequestWhoseTransactionKeepsALeaseReentersIt() {
        onAPooledThread(() -> {
            LockRequest once = locks.named("a").maxWait(Duration.ZERO);
            Transaction suspended = inARequest(() -> {
                manager.begin();
                once.run(lease -> {});
                app.get(Transactor.class).requiresNew(() -> once.run(lease -> books.deposit("a")));
                return manager.suspend();
            });

            assertThatThrownBy(() -> inARequest(() -> once.call(lease -> true)))
                    .isInstanceOf(LockBusyException.class)
                    .hasMessageContaining("in another request");

            inARequest(() -> {
                manager.resume(suspended);
                once.run(lease -> books.deposit("a"));
                manager.commit();
                return true;
            });
            assertThat(books.balance("a")).isEqualTo(2);
        });
    }

    @Test
    void aDowngradeInATransactionLetsReadersInWhenThatEnds() throws Exception {
        manager.begin();
        try (HeldLease writer = locks.named("a").acquire()) {
            writer.downgrade();
            assertThat(app.holders("a"))
                    .singleElement()
                    .matches(holder -> holder.mode().equals("exclusive"));

            manager.commit();

            assertThat(app.holders("a"))
                    .singleElement()
                    .matches(holder -> holder.mode().equals("shared"));
        }
    }

    @Test
    void aTransactionGoesFromAReadLockToAWriteLock() throws Exception {
        manager.begin();
        lockAndUnlock(locks.named("a").shared());
        assertThat(app.held()).isEmpty();

        lockAndUnlock(locks.named("a"));

        manager.commit();
    }

    @ParameterizedTest(name = "the second lock is in a new transaction: {0}")
    @ValueSource(booleans = {false, true})
    void transactionsThatLockAndUnlockInOppositeOrdersDoNotHang(boolean inANewTransaction) {
        CyclicBarrier bothKeepOne = new CyclicBarrier(2);
        List<CompletableFuture<Void>> both = Stream.of("ab", "ba")
                .map(order -> Action.start(() -> app.get(Transactor.class).required(() -> {
                    lockAndUnlock(locks.named(order.substring(0, 1)));
                    bothKeepOne.await();
                    Action second =
                            () -> lockAndUnlock(locks.named(order.substring(1)).maxWait(Duration.ofMillis(200)));
                    if (inANewTransaction) {
                        app.get(Transactor.class).requiresNew(second);
                    } else {
                        second.run();
                    }
                })))
                .toList();

        assertThat(both.stream().map(each -> catchThrowable(each::join)).filter(Objects::nonNull))
                .isNotEmpty()
                .allSatisfy(failure -> assertThat(failure).hasCauseInstanceOf(LockBusyException.class));
    }

    @Test
    void aFillIsHeldUntilWhatItLoadedHasCommitted() throws Exception {
        AtomicInteger loads = new AtomicInteger();
        Action fill = () -> locks.named("a").fillOnce(OpenLeaseTest::stored, lease -> {
            assertThatCode(() -> books.deposit("a")).doesNotThrowAnyException();
            return (long) loads.incrementAndGet();
        });
        manager.begin();
        fill.run();

        CompletableFuture<Void> other = Action.start(fill);
        assertThat(app.held()).containsExactly("a");
        manager.commit();

        other.join();
        assertThat(loads).hasValue(1);
    }

    @Test
    void aFillWhoseLoaderThrowsFreesTheLockAtOnce() throws Exception {
        manager.begin();

        assertThatThrownBy(() -> locks.named("a").fillOnce(Optional::empty, lease -> {
                    assertThatCode(() -> app.get(Transactor.class).required(() -> {}))
                            .doesNotThrowAnyException();
                    throw new ArithmeticException();
                }))
                .isInstanceOf(ArithmeticException.class);

        assertThat(app.held()).isEmpty();
    }

    @Test
    void aLeaderThatLeavesATransactionOpenStepsDownAndHasItRolledBack() throws Exception {
        CompletableFuture<Transaction> leftOpen = new CompletableFuture<>();
        try (Leadership unused = locks.named("a").lead(lease -> {
            manager.begin();
            leftOpen.complete(manager.getTransaction());
        })) {
            Transaction transaction = leftOpen.get(30, TimeUnit.SECONDS);

            locks.named("a").run(lease -> assertThat(transaction.getStatus()).isEqualTo(Status.STATUS_ROLLEDBACK));
        }
    }

    @Test
    void aLeaseOutsideTheTransactionIsFreedAtOnce() throws Exception {
        manager.begin();
        LockRequest outside = locks.named("a").outsideTransaction();

        outside.acquire().close();
        outside.run(lease -> {});
        outside.fillOnce(Optional::empty, lease -> 1);
        lockAndUnlock(outside);

        assertThat(app.held()).isEmpty();
    }

    @Test
    void aLeaseThatHasJoinedByHandIsHeldUntilTheCommit() throws Exception {
        try (HeldLease unused = locks.named("a").shared().acquire()) {
            manager.begin();
            locks.current().joinTransaction();
        }

        assertThat(app.held()).containsExactly("a");
        manager.commit();
    }

    @Test
    void aCommitDoesNotReleaseALeaseThatIsStillOpen() throws Exception {
        try (HeldLease lease = locks.named("a").acquire()) {
            manager.begin();
            lease.joinTransaction();
            manager.commit();

            assertThat(app.held()).containsExactly("a");
        }
    }

    @Test
    void aLossRollsBackTheTransactionThatHasJoined() throws Exception {
        HeldLease lease = locks.named("a").acquire();
        manager.begin();
        lease.joinTransaction();
        books.deposit("a");
        redis.loseLease("a");

        assertThatThrownBy(manager::commit).isInstanceOf(RollbackException.class);

        assertThatThrownBy(lease::close).isInstanceOf(LockLostException.class);
        assertThat(books.deposits("a")).isZero();
    }

    @Test
    void aClosedLeaseDoomsTheTransactionThatTriesToJoinIt() throws Exception {
        HeldLease lease = locks.named("a").acquire();
        lease.close();
        manager.begin();

        assertThatThrownBy(lease::joinTransaction).isInstanceOf(LockLostException.class);

        assertThat(manager.getStatus()).isEqualTo(Status.STATUS_MARKED_ROLLBACK);
    }

    @Test
    void anAsynchronousLeaseCannotJoin() throws Exception {
        manager.begin();
        try (HeldLease lease =
                locks.named("a").acquireAsync().toCompletableFuture().join()) {
            assertThatThrownBy(lease::joinTransaction).isInstanceOf(IllegalStateException.class);
        }
    }

    private static void lockAndUnlock(LockRequest request) {
        Lock lock = request.asLock();
        lock.lock();
        try {
            locks.current().ensureValid();
        } finally {
            lock.unlock();
        }
    }

    private static Optional<Long> stored() {
        try {
            return Optional.of(books.balance("a")).filter(balance -> balance > 0);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    /** OpenWebBeans keeps one request open on the thread that started it. */
    private static void onAPooledThread(Action test) {
        Action.start(test).join();
    }

    private static <T> T inARequest(Callable<T> work) throws Exception {
        RequestContextController request = app.get(RequestContextController.class);
        request.activate();
        try {
            return work.call();
        } finally {
            request.deactivate();
        }
    }
}
