package dev.cdilock.internal.fence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import com.arjuna.ats.jta.cdi.TransactionExtension;
import dev.cdilock.LockLostException;
import dev.cdilock.LockRequest;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.Locks;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.cdi.App;
import dev.cdilock.internal.database.Action;
import dev.cdilock.internal.database.Books;
import dev.cdilock.internal.database.DatabaseServer;
import dev.cdilock.internal.database.H2Database;
import dev.cdilock.internal.database.Teller;
import dev.cdilock.internal.database.Transactor;
import dev.cdilock.internal.jta.Transactions;
import dev.cdilock.internal.node.Node;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.transaction.TransactionManager;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the fence promises on every database. The application is one node, and a second takes its locks from it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class FenceOnADatabase {
    /** What becomes of a transaction whose snapshot is older than the last holder's commit. */
    enum OldSnapshot {
        /** Each statement has a new one. */
        NONE,
        REFUSED,
        LOSES_UPDATES
    }

    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    private final Callable<DatabaseServer> starter;
    private final boolean repeatableRead;
    private final OldSnapshot oldSnapshot;
    private DatabaseServer server;
    private Books books;
    private App app;
    private Teller teller;
    private Transactor transactor;
    private Node secondNode;
    private Locks second;
    private CompletableFuture<Void> resume;

    FenceOnADatabase(Callable<DatabaseServer> starter, boolean repeatableRead, OldSnapshot oldSnapshot) {
        this.starter = starter;
        this.repeatableRead = repeatableRead;
        this.oldSnapshot = oldSnapshot;
    }

    @BeforeAll
    void start() throws Exception {
        server = starter.call();
        books = Books.open(server, repeatableRead);
        app = App.on(redis, Teller.class, Transactor.class, Books.FenceProducer.class, TransactionExtension.class);
        teller = app.get(Teller.class);
        transactor = app.get(Transactor.class);
        secondNode = Node.start(redis::uri, redis.settings(), List.of());
        Transactions transactions =
                Transactions.find(app.get(BeanManager.class)).orElseThrow();
        Fence fence = new Fence(transactions, books::dataSource, redis.settings(), secondNode.engine()::raiseTokens);
        second = new BlockLocks(secondNode.engine(), transactions, () -> fence);
    }

    @BeforeEach
    void emptyTheBooks() throws Exception {
        resume = new CompletableFuture<>();
        server.shortenWaits(false);
        books.empty();
    }

    @AfterEach
    void endEveryStall() {
        resume.complete(null);
    }

    @AfterAll
    void stop() throws Exception {
        try (DatabaseServer unused = server) {
            secondNode.close();
            app.close();
        }
    }

    @ParameterizedTest(name = "the name has a row: {0}")
    @ValueSource(booleans = {true, false})
    void aHolderThatLosesItsKeyAndCommitsSlowlyCostsNoUpdate(boolean hasRow) throws Exception {
        if (hasRow) {
            teller.fenced("a", () -> {});
        }
        CompletableFuture<Void> stalled = stallAtCommit(body -> teller.fenced("a", body), "a");

        overtake(stalled, () -> depositOnSecond(second.named("a").fenced(), "a"));

        assertThat(List.of(books.deposits("a"), books.balance("a"))).containsExactly(2L, 2L);
    }

    @Test
    void withoutTheFenceTheSameHolderCostsAnUpdate() throws Exception {
        CompletableFuture<Void> stalled = stallAtCommit(body -> teller.unfenced("a", body), "a");

        overtake(stalled, () -> depositOnSecond(second.named("a"), "a"));

        assertThat(List.of(books.deposits("a"), books.balance("a"))).containsExactly(2L, 1L);
    }

    @Test
    void aTransactionThatBeginsInsideTheBodyIsFencedToo() throws Exception {
        CompletableFuture<Void> stalled =
                stallAtCommit(body -> teller.fencedWithNoTransaction("a", () -> transactor.required(body)), "a");

        overtake(stalled, () -> depositOnSecond(second.named("a").fenced(), "a"));

        assertThat(List.of(books.deposits("a"), books.balance("a"))).containsExactly(2L, 2L);
    }

    @Test
    void theSecondOfTwoNamesIsWaitedForBeforeAnythingIsRead() throws Exception {
        CompletableFuture<Void> stalled = stallAtCommit(body -> teller.fenced("b", body), "b");

        overtake(stalled, () -> depositOnSecond(second.named("b", "a").fenced(), "b"));

        assertThat(List.of(books.deposits("b"), books.balance("b"))).containsExactly(2L, 2L);
    }

    @Test
    void theFencesOwnQueriesDoNotAgeTheSnapshotOfANestedCall() throws Exception {
        CompletableFuture<Void> stalled = stallAtCommit(body -> teller.fenced("b", body), "b");

        overtake(
                stalled,
                () -> transactor.required(() -> second.named("a")
                        .fenced()
                        .run(outer -> second.named("b").fenced().run(inner -> books.deposit("b")))));

        assertThat(List.of(books.deposits("b"), books.balance("b"))).containsExactly(2L, 2L);
    }

    @Test
    void aHolderThatWasOvertakenBeforeItsTransactionIsRefused() throws Exception {
        assertThatThrownBy(() -> teller.fencedWithNoTransaction("a", () -> {
                    letTheSecondNodeIn("a");
                    assertThat(app.locks().current().isValid()).isTrue();
                    transactor.required(() -> books.deposit("a"));
                }))
                .isInstanceOf(LockLostException.class)
                .hasMessageContaining("later token");

        assertThat(books.deposits("a")).isOne();
    }

    @Test
    void aPrunedRowStillKeepsAnOvertakenHolderOutAndLetsTheNextOneIn() throws Exception {
        assertThatThrownBy(() -> teller.fencedWithNoTransaction("a", () -> {
                    letTheSecondNodeIn("a");
                    pruneEveryRow();
                    transactor.required(() -> books.deposit("a"));
                }))
                .isInstanceOf(LockLostException.class)
                .hasMessageContaining("later token");
        assertThat(books.number("SELECT COUNT(*) FROM cdilock_fence"))
                .as("the floor alone")
                .isOne();

        teller.fenced("a", () -> books.deposit("a"));
        assertThat(books.deposits("a")).isEqualTo(2);
    }

    @Test
    void aFloorThatRoseAfterTheSnapshotStillKeepsAnOvertakenHolderOut() throws Exception {
        Throwable thrown = catchThrowable(() -> teller.fencedWithNoTransaction("a", () -> {
            TransactionManager manager = app.get(TransactionManager.class);
            manager.begin();
            try {
                long unused = books.highestToken();
                Action.start(() -> {
                            letTheSecondNodeIn("a");
                            pruneEveryRow();
                        })
                        .join();
                app.locks().current().joinTransaction();
            } finally {
                manager.rollback();
            }
        }));

        assertThat(thrown).isInstanceOfAny(LockLostException.class, LockUnavailableException.class);
        assertThat(thrown).hasMessageContaining("fence");
    }

    @Test
    void theWaitForARowEnds() throws Exception {
        CompletableFuture<Void> stalled = stallAtCommit(body -> teller.fenced("a", body), "a");
        server.shortenWaits(true);

        assertThat(Action.start(() -> depositOnSecond(second.named("a").fenced().maxWait(Duration.ofSeconds(1)), "a")))
                .failsWithin(Duration.ofSeconds(15))
                .withThrowableThat()
                .havingCause()
                .isInstanceOf(LockUnavailableException.class)
                .withMessageContaining("the wait for its row");

        resume.complete(null);
        stalled.join();
        assertThat(books.deposits("a")).isOne();
    }

    @Test
    void aNewTransactionDoesNotWaitForTheOneAroundIt() throws Exception {
        teller.fenced("a", () -> transactor.requiresNew(() -> books.deposit("a")));

        assertThat(books.balance("a")).isOne();
    }

    @Test
    void aStalledHolderOfANewNameDelaysNoOtherName() throws Exception {
        teller.fenced("old", () -> {});
        CompletableFuture<Void> stalled = stallAtCommit(body -> teller.fenced("a", body), "a");
        // H2 has no shared row lock, so above read committed its new names take turns at the floor.
        boolean newNamesWait = repeatableRead && server instanceof H2Database;

        for (String name :
                newNamesWait ? List.of("old") : List.of("old", "b", "c", "d", "e", "'; DROP TABLE entry; --")) {
            teller.fenced(name, () -> books.deposit(name));
            assertThat(books.balance(name)).isOne();
        }

        resume.complete(null);
        stalled.join();
    }

    @Test
    void aCallerThatReadBeforeTheLockIsOutsideThePromise() throws Exception {
        Throwable thrown = catchThrowable(() -> transactor.required(() -> {
            long unused = books.balance("another account");
            Action.start(() -> depositOnSecond(second.named("a").fenced(), "a")).join();
            teller.fenced("a", () -> books.deposit("a"));
        }));

        if (oldSnapshot == OldSnapshot.REFUSED) {
            assertThat(thrown).isInstanceOf(LockUnavailableException.class);
            assertThat(books.deposits("a")).isOne();
        } else {
            assertThat(thrown).isNull();
            assertThat(books.deposits("a")).isEqualTo(2);
            assertThat(books.balance("a")).isEqualTo(oldSnapshot == OldSnapshot.NONE ? 2 : 1);
        }
    }

    @Test
    void aMissingTableIsAnErrorWithTheStatementsThatCreateIt() throws Exception {
        books.execute("DROP TABLE cdilock_fence");

        Throwable thrown = catchThrowable(() -> teller.fenced("a", () -> books.deposit("a")));

        assertThat(thrown).isInstanceOf(IllegalStateException.class).hasMessageContaining(Books.FENCE_TABLE);
        books.execute(thrown.getMessage().replaceFirst(".*CREATE", "CREATE").split(";", 0));
        teller.fenced("a", () -> books.deposit("a"));
        assertThat(books.deposits("a")).isOne();
    }

    @Test
    void aTableWithNoFloorWorks() throws Exception {
        books.execute("DELETE FROM cdilock_fence");

        teller.fenced("a", () -> books.deposit("a"));

        assertThat(books.balance("a")).isOne();
    }

    private interface Call {
        void with(Action body) throws Exception;
    }

    /** Returns once a deposit has passed its last check, and Redis has lost its key. */
    private CompletableFuture<Void> stallAtCommit(Call call, String account) {
        CompletableFuture<Void> atCommit = new CompletableFuture<>();
        CompletableFuture<Void> stalled = Action.start(() -> call.with(() -> {
            books.deposit(account);
            books.atCommit(() -> {
                atCommit.complete(null);
                resume.join();
            });
        }));
        CompletableFuture.anyOf(atCommit, stalled).join();
        redis.server().command("FLUSHALL");
        return stalled;
    }

    /** Lets the successor get as far as it can, and then the stalled holder commit. */
    private void overtake(CompletableFuture<Void> stalled, Action successor) throws Exception {
        CompletableFuture<Void> next = Action.start(successor);
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(30))
                .until(() -> next.isDone() || books.isARowAwaited());
        resume.complete(null);
        stalled.join();
        Throwable refusal = catchThrowable(next::join);
        if (refusal != null) {
            assertThat(refusal)
                    .cause()
                    .isInstanceOf(LockUnavailableException.class)
                    .hasMessageContaining("try again");
            assertThat(repeatableRead)
                    .as("only a snapshot makes the successor fail")
                    .isTrue();
            successor.run();
        }
    }

    private void letTheSecondNodeIn(String account) {
        redis.server().command("FLUSHALL");
        Action.start(() -> depositOnSecond(second.named(account).fenced(), account))
                .join();
    }

    private void depositOnSecond(LockRequest request, String account) throws Exception {
        transactor.required(() -> request.run(lease -> books.deposit(account)));
    }

    private void pruneEveryRow() throws Exception {
        long floor = books.highestToken() + 1;
        books.execute(
                "UPDATE cdilock_fence SET token = " + floor + " WHERE name_hash = REPEAT('0', 64)",
                "DELETE FROM cdilock_fence WHERE token < " + floor);
    }
}
