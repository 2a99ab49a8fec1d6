package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import com.arjuna.ats.jta.cdi.TransactionExtension;
import dev.cdilock.HeldLease;
import dev.cdilock.Lease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockLostException;
import dev.cdilock.internal.database.Action;
import dev.cdilock.internal.database.Transactor;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code call} and {@code run}, which have the rules of a locked method. */
class BlockTest extends WithBooks {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    private static Transactor transactor;

    @BeforeAll
    static void start() throws SQLException {
        open(redis, Transactor.class, TransactionExtension.class);
        transactor = app.get(Transactor.class);
    }

    @Test
    void aBlockInATransactionSellsASeatOnce() throws Exception {
        rushForASeat(sell -> locks.named("seat").run(lease -> sell.run()));

        assertThat(books.deposits("seat")).isOne();
    }

    @Test
    void aLeaseThatIsClosedBeforeTheCommitSellsItOnceToo() throws Exception {
        rushForASeat(sell -> {
            try (HeldLease unused = locks.named("seat").acquire()) {
                sell.run();
            }
        });

        assertThat(books.deposits("seat")).isOne();
    }

    @Test
    void aLeaseOutsideTheTransactionSellsItAgain() throws Exception {
        rushForASeat(sell -> locks.named("seat").outsideTransaction().run(lease -> sell.run()));

        assertThat(books.deposits("seat")).isGreaterThan(1);
    }

    @Test
    void aBlockHasItsLeaseAsTheCurrentOneAndReturnsItsResult() {
        boolean same = locks.named("a")
                .call(lease -> lease.fencingToken() == locks.current().fencingToken());

        assertThat(same).isTrue();
        assertThat(locks.named("a").<String, RuntimeException>call(lease -> null))
                .isNull();
        assertThatThrownBy(locks::current).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aBlockThatDoesNotGetTheLockDoesNotRun() throws Exception {
        redis.makeBusy("a");

        assertThatThrownBy(() -> locks.named("a").maxWait(Duration.ZERO).run(lease -> books.deposit("a")))
                .isInstanceOf(LockBusyException.class);

        assertThat(books.deposits("a")).isZero();
    }

    @Test
    void aLossInTheBlockDoomsTheTransactionEvenIfTheCallerCatchesIt() throws Exception {
        manager.begin();

        assertThatThrownBy(() -> locks.named("a").run(lease -> redis.loseLease("a")))
                .isInstanceOf(LockLostException.class);

        assertThat(manager.getStatus()).isEqualTo(Status.STATUS_MARKED_ROLLBACK);
    }

    @Test
    void aLossAfterTheBlockStopsTheCommit() throws Exception {
        manager.begin();
        locks.named("a").run(lease -> books.deposit("a"));
        redis.loseLease("a");

        assertThatThrownBy(manager::commit).isInstanceOf(RollbackException.class);

        assertThat(books.deposits("a")).isZero();
    }

    @Test
    void theBlocksOwnExceptionComesOutWithTheLossUnderIt() {
        IOException own = new IOException();

        assertThatThrownBy(() -> locks.named("a").run(lease -> {
                    redis.loseLease("a");
                    throw own;
                }))
                .isSameAs(own);

        assertThat(own.getSuppressed()).singleElement().isInstanceOf(LockLostException.class);
    }

    @Test
    void aBlockThatReturnsAStageHoldsUntilItEndsAndReportsALossThroughIt() {
        CompletableFuture<String> work = new CompletableFuture<>();
        CompletionStage<String> result = locks.named("a").call(lease -> work.minimalCompletionStage());
        assertThat(app.held()).containsExactly("a");

        redis.loseLease("a");
        work.complete("done");

        assertThatThrownBy(result.toCompletableFuture()::join).hasCauseInstanceOf(LockLostException.class);
    }

    @Test
    void aStageOfTheApplicationsOwnTypeIsReturnedAsItIs() {
        class Own extends CompletableFuture<String> {}
        Own work = new Own();

        Own result = locks.named("a").call(lease -> work);

        assertThat(result).isSameAs(work);
        assertThat(app.held()).containsExactly("a");
        work.complete("done");
    }

    @Test
    void aTransactionThatIsBegunAndJoinedByHandRollsBackOnALoss() throws Exception {
        Throwable thrown = catchThrowable(() -> locks.named("a").run(lease -> {
            manager.begin();
            lease.joinTransaction();
            books.deposit("a");
            redis.loseLease("a");
            manager.commit();
        }));

        assertThat(thrown).isInstanceOf(RollbackException.class);
        assertThat(books.deposits("a")).isZero();
    }

    @Test
    void aBlockWithNoTransactionHasNoneToJoin() {
        assertThatThrownBy(() -> locks.named("a").run(Lease::joinTransaction))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("after begin()");
    }

    @Test
    void outsideCdiABlockLocksAndReportsALossButSeesNoTransaction() {
        try (RedisLocks plain = RedisLocks.builder(redis.uri()).build()) {
            assertThat(plain.named("a").<List<String>, RuntimeException>call(lease -> app.held()))
                    .containsExactly("a");
            assertThatThrownBy(() -> plain.named("a").run(lease -> redis.loseLease("a")))
                    .isInstanceOf(LockLostException.class);
            assertThatThrownBy(() -> plain.named("a").run(Lease::joinTransaction))
                    .hasMessageContaining("JTA");
            assertThatThrownBy(() -> plain.named("a").fenced()).hasMessageContaining("JTA");
        }
    }

    private interface Locking {
        void around(Action sell) throws Exception;
    }

    /** Six buyers. The first does not commit until a second has looked at the seat, or all others wait for its lock. */
    private static void rushForASeat(Locking locking) {
        AtomicInteger done = new AtomicInteger();
        Action sell = () -> {
            if (books.deposits("seat") == 0) {
                books.deposit("seat");
            }
        };
        Action buyer = () -> transactor.required(() -> {
            locking.around(sell);
            done.incrementAndGet();
            await().pollInSameThread()
                    .pollInterval(Duration.ofMillis(5))
                    .atMost(Duration.ofSeconds(30))
                    .until(() -> done.get() > 1 || (waitersForTheSeat() == 5 && isHeldByThisThread()));
        });
        IntStream.range(0, 6).mapToObj(i -> Action.start(buyer)).toList().forEach(CompletableFuture::join);
    }

    private static boolean isHeldByThisThread() {
        Optional<HeldLease> again = locks.named("seat").outsideTransaction().tryAcquire();
        again.ifPresent(HeldLease::close);
        return again.isPresent();
    }

    private static int waitersForTheSeat() {
        return app.get(LockExtension.class)
                .deployment()
                .node()
                .engine()
                .census()
                .waiters();
    }
}
