package dev.cdilock.internal.fence;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.cdilock.LockException;
import dev.cdilock.Locks;
import dev.cdilock.internal.database.Action;
import dev.cdilock.lab.support.database.DatabaseServer;
import dev.cdilock.lab.support.database.H2Database;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code runOnce} promises on every database. Each test begins with no table of marks. */
abstract class MarksOnADatabase extends FenceOnADatabase {
    private static final Duration WEEK = ofDays(7);

    MarksOnADatabase(Callable<DatabaseServer> starter, boolean repeatableRead) {
        super(starter, repeatableRead);
    }

    @BeforeEach
    void dropTheMarks() throws Exception {
        books.drop("cdilock_once");
    }

    private void pay(Locks node, String name, Duration remember, boolean inATransaction) throws Exception {
        Action payment = () -> node.named(name).runOnce(remember, lease -> books.deposit("a"));
        if (inATransaction) {
            transactor.required(payment);
        } else {
            payment.run();
        }
    }

    @ParameterizedTest(name = "in a transaction: {0}")
    @ValueSource(booleans = {true, false})
    void aSecondCopyIsSkippedEvenIfRedisHasLostEverythingUntilAnOperatorDeletesTheMark(boolean inATransaction)
            throws Exception {
        pay(app.locks(), "payment:1", WEEK, inATransaction);
        redis.server()
                .command(
                        "EVAL",
                        "for _, key in ipairs(redis.call('KEYS', '*:once:*')) do redis.call('DEL', key) end",
                        "0");
        pay(second, "payment:1", WEEK, !inATransaction);
        assertThat(books.deposits("a")).isOne();

        books.execute("DELETE FROM cdilock_once WHERE name = 'payment:1'");
        pay(second, "payment:1", WEEK, inATransaction);
        assertThat(books.deposits("a")).isEqualTo(2);
    }

    @Test
    void aCopyThatGetsTheLockWhileTheFirstIsCommittingDoesNotRun() throws Exception {
        // H2 does not show that an insert waits, so there the copy has to give up.
        server.shortenWaits(server instanceof H2Database);
        CompletableFuture<Void> stalled = stallAtCommit(
                body -> transactor.required(() -> app.locks().named("a").runOnce(WEEK, lease -> body.run())), "a");
        AtomicInteger runs = new AtomicInteger();
        Action copy = () -> transactor.required(() -> second.named("a").runOnce(WEEK, lease -> runs.incrementAndGet()));

        CompletableFuture<Void> overlapping = Action.start(copy);
        await().atMost(Duration.ofSeconds(30)).until(() -> overlapping.isDone() || books.isARowAwaited());
        resume.complete(null);
        stalled.join();
        Throwable refusal = catchThrowable(overlapping::join);
        copy.run();

        if (refusal != null) {
            // Either the wait for the mark ran out, or the fence refused the copy's transaction.
            assertThat(refusal).rootCause().isInstanceOfAny(LockException.class, SQLException.class);
        }
        assertThat(runs).hasValue(0);
        assertThat(books.deposits("a")).isOne();
    }

    @Test
    void aCheckedExceptionThatTheCallerCatchesLeavesNeitherWorkNorMark() throws Exception {
        Throwable unused = catchThrowable(() -> transactor.required(() -> assertThatThrownBy(
                        () -> app.locks().named("payment:1").runOnce(WEEK, lease -> {
                            books.deposit("a");
                            throw new IOException("declined");
                        }))
                .hasMessage("declined")));
        assertThat(books.deposits("a")).isZero();

        pay(second, "payment:1", WEEK, true);
        assertThat(books.deposits("a")).isOne();
    }

    @ParameterizedTest(name = "in a transaction: {0}")
    @ValueSource(booleans = {true, false})
    void aMarkExpires(boolean inATransaction) throws Exception {
        pay(second, "payment:1", ofMillis(1), inATransaction);

        await().pollInSameThread().until(() -> {
            pay(second, "payment:1", WEEK, inATransaction);
            return books.deposits("a") == 2;
        });
        pay(second, "payment:1", WEEK, inATransaction);
        assertThat(books.deposits("a")).isEqualTo(2);
    }

    @Test
    void pruningDeletesTheExpiredMarksAloneAndAnyNameCanBeMarked() throws Exception {
        String odd = "\0\u00e9\ud83c\udf5c'" + "x".repeat(900);
        pay(second, "brief", ofDays(1), true);
        pay(second, odd, WEEK, true);

        long inTwoDays = System.currentTimeMillis() + ofDays(2).toMillis();
        Action.start(() -> Prunings.ofMarks(books.dataSource(), inTwoDays)).join();

        assertThat(books.number("SELECT COUNT(*) FROM cdilock_once")).isOne();
        pay(second, odd, WEEK, true);
        assertThat(books.deposits("a")).isEqualTo(2);
    }
}
