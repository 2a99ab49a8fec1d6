package dev.cdilock.internal.cdi;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.arjuna.ats.jta.cdi.TransactionExtension;
import dev.cdilock.LockLostException;
import dev.cdilock.Once;
import dev.cdilock.internal.database.Action;
import dev.cdilock.internal.database.Books;
import dev.cdilock.internal.database.Transactor;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OnceTest extends WithBooks {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    private static Payments payments;
    private static Transactor transactor;

    private final String id = UUID.randomUUID().toString();
    private final AtomicInteger runs = new AtomicInteger();

    public interface Refunds {
        @Once("refund:{id}")
        Optional<String> refund(String id);
    }

    @ApplicationScoped
    public static class Payments implements Refunds {
        @Once("payment:{id}")
        @Transactional
        public void inATransaction(String id, Action body) throws Exception {
            body.run();
        }

        @Once("payment:{id}")
        public void withNone(String id, Action body) throws Exception {
            body.run();
        }

        @Once(value = "payment:{id}", guardsDatabase = false, remember = "1h")
        @Transactional
        public void markedInRedis(String id, Action body) throws Exception {
            body.run();
        }

        @Once("payment:{ids}")
        public void several(List<String> ids) {}

        @Override
        public Optional<String> refund(String id) {
            return Optional.of("refunded");
        }
    }

    enum Way {
        IN_A_TRANSACTION,
        WITH_NONE,
        MARKED_IN_REDIS;

        void pay(String id, Action body) throws Exception {
            switch (this) {
                case IN_A_TRANSACTION -> payments.inATransaction(id, body);
                case WITH_NONE -> payments.withNone(id, body);
                case MARKED_IN_REDIS -> payments.markedInRedis(id, body);
            }
        }
    }

    @BeforeAll
    static void start() throws SQLException {
        open(redis, Payments.class, Transactor.class, Books.FenceProducer.class, TransactionExtension.class);
        payments = app.get(Payments.class);
        transactor = app.get(Transactor.class);
    }

    @ParameterizedTest
    @EnumSource
    void ofManyCopiesAtOnceOneRuns(Way way) {
        CompletableFuture<?>[] copies = new CompletableFuture<?>[8];
        for (int i = 0; i < copies.length; i++) {
            copies[i] = Action.start(() -> way.pay(id, runs::incrementAndGet));
        }

        CompletableFuture.allOf(copies).join();

        assertThat(runs).hasValue(1);
    }

    @ParameterizedTest
    @EnumSource
    void aCopyThatWaitsTakesOverFromOneThatThrows(Way way) throws Exception {
        CompletableFuture<?>[] waiting = new CompletableFuture<?>[1];

        assertThatThrownBy(() -> way.pay(id, () -> {
                    waiting[0] = Action.start(() -> way.pay(id, runs::incrementAndGet));
                    await().until(() -> app.waiters() == 1);
                    throw new IOException("declined");
                }))
                .hasMessage("declined");
        waiting[0].join();
        way.pay(id, runs::incrementAndGet);

        assertThat(runs).hasValue(1);
    }

    @ParameterizedTest
    @EnumSource
    void aCallersRollbackTakesTheMarkWithIt(Way way) throws Exception {
        manager.begin();
        way.pay(id, runs::incrementAndGet);
        manager.rollback();

        way.pay(id, runs::incrementAndGet);

        assertThat(runs).hasValue(2);
    }

    @ParameterizedTest
    @EnumSource
    void soDoesATransactionThatEndsUnderTheBody(Way way) throws Exception {
        manager.begin();
        way.pay(id, () -> manager.getTransaction().rollback());
        manager.suspend();

        way.pay(id, runs::incrementAndGet);

        assertThat(runs).hasValue(1);
    }

    @ParameterizedTest
    @EnumSource
    void aBatchWithTwoCopiesRunsOneBeforeItsCommit(Way way) throws Exception {
        transactor.required(() -> {
            way.pay(id, runs::incrementAndGet);
            way.pay(id, runs::incrementAndGet);
        });
        way.pay(id, runs::incrementAndGet);

        assertThat(runs).hasValue(1);
    }

    @ParameterizedTest
    @EnumSource
    void aCallInsideTheSameNamesBodyIsAPartOfIt(Way way) throws Exception {
        way.pay(
                id,
                () -> assertThat(locks.named("payment:" + id).runOnce(ofDays(1), lease -> runs.incrementAndGet()))
                        .isTrue());
        way.pay(id, runs::incrementAndGet);

        assertThat(runs).hasValue(1);
    }

    @Test
    void aTransactionThatHadTimedOutBeforeTheCallLeavesNoMark() throws Exception {
        manager.begin();
        manager.getTransaction().rollback();
        payments.withNone(id, () -> {});
        manager.suspend();

        payments.withNone(id, runs::incrementAndGet);

        assertThat(runs).hasValue(1);
    }

    @Test
    void aBodyThatReturnsEarlyBecauseItsLeaseIsLostIsNotMarked() throws Exception {
        assertThatThrownBy(() -> payments.withNone(id, () -> {
                    redis.loseLease("payment:" + id);
                    await().pollInSameThread().until(() -> !locks.current().isValid());
                }))
                .isInstanceOf(LockLostException.class);

        payments.withNone(id, runs::incrementAndGet);

        assertThat(runs).hasValue(1);
    }

    @Test
    void aCallInAnotherTransactionIsRefusedWhileTheFirstMayYetRollBack() throws Exception {
        assertThatThrownBy(() -> payments.withNone(id, () -> payments.inATransaction(id, runs::incrementAndGet)))
                .hasMessageContaining("different names");

        manager.begin();
        payments.inATransaction(id, () -> {});
        assertThatThrownBy(() -> transactor.requiresNew(() -> payments.inATransaction(id, runs::incrementAndGet)))
                .hasMessageContaining("may yet roll back");
        manager.rollback();

        assertThat(runs).hasValue(0);
    }

    @Test
    void aCheckedExceptionRollsTheMethodsTransactionBack() throws Exception {
        assertThatThrownBy(() -> payments.inATransaction(id, () -> {
                    books.deposit("a");
                    throw new IOException("declined");
                }))
                .hasMessage("declined");

        assertThat(books.deposits("a")).isZero();
    }

    @Test
    void anInterfacePassesItOnAndASkippedOptionalIsEmpty() {
        assertThat(payments.refund(id)).contains("refunded");
        assertThat(payments.refund(id)).isEmpty();
    }

    @Test
    void aMarkInRedisIsAKeyThatExpiresAndThatAnOperatorCanDelete() throws Exception {
        payments.markedInRedis(id, runs::incrementAndGet);

        String key = String.valueOf(((List<?>) redis.server().command("KEYS", "cdilock:*:once:payment:" + id)).get(0));
        assertThat((Long) redis.server().command("TTL", key)).isBetween(3_500L, 3_600L);
        redis.server().command("DEL", key);
        payments.markedInRedis(id, runs::incrementAndGet);
        assertThat(runs).hasValue(2);
    }

    @Test
    void aBodyThatLeavesItsThreadInterruptedIsMarkedAllTheSame() throws Exception {
        payments.markedInRedis(id, () -> Thread.currentThread().interrupt());
        assertThat(Thread.interrupted()).isTrue();

        payments.markedInRedis(id, runs::incrementAndGet);
        assertThat(runs).hasValue(0);
    }

    @Test
    void oneMarkCannotStandForSeveralNamesOrForReaders() {
        assertThatThrownBy(() -> payments.several(List.of("1", "2"))).hasMessageContaining("one name");
        assertThatThrownBy(() -> locks.named("a").shared().runOnce(ofDays(1), lease -> {}))
                .hasMessageContaining("shared");
        assertThatThrownBy(() -> locks.named("a").runOnce(ofDays(0), lease -> {}))
                .hasMessageContaining("remember");
    }
}
