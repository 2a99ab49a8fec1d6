package dev.cdilock.internal.fence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.arjuna.ats.jta.cdi.TransactionExtension;
import dev.cdilock.HeldLease;
import dev.cdilock.LockLostException;
import dev.cdilock.LockRequest;
import dev.cdilock.Locks;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.call.Fences;
import dev.cdilock.internal.call.TransactionRule;
import dev.cdilock.internal.cdi.App;
import dev.cdilock.internal.cdi.ContainerTransactions;
import dev.cdilock.internal.database.Action;
import dev.cdilock.internal.database.Books;
import dev.cdilock.internal.database.Teller;
import dev.cdilock.internal.database.Transactor;
import dev.cdilock.internal.jta.Transactions;
import dev.cdilock.internal.node.Node;
import dev.cdilock.lab.support.database.DatabaseServer;
import dev.cdilock.lab.support.database.Derby;
import dev.cdilock.lab.support.database.H2Database;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the fence promises on every database. The application is one node, and a second takes its locks from it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class FenceOnADatabase {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    private final Callable<DatabaseServer> starter;
    private final boolean repeatableRead;
    private final AtomicInteger refreshes = new AtomicInteger();
    DatabaseServer server;
    Books books;
    App app;
    private Teller teller;
    Transactor transactor;
    private Node secondNode;
    Locks second;
    private Transactions transactions;
    private Fence secondFence;
    private TransactionManager manager;
    CompletableFuture<Void> resume;

    FenceOnADatabase(Callable<DatabaseServer> starter, boolean repeatableRead) {
        this.starter = starter;
        this.repeatableRead = repeatableRead;
    }

    @BeforeAll
    void start() throws Exception {
        server = starter.call();
        books = Books.open(server, repeatableRead);
        app = App.on(redis, Teller.class, Transactor.class, Books.FenceProducer.class, TransactionExtension.class);
        teller = app.get(Teller.class);
        transactor = app.get(Transactor.class);
        manager = app.get(TransactionManager.class);
        secondNode = Node.start(redis::uri, redis.settings(), List.of());
        transactions = Transactions.find(app.get(BeanManager.class)).orElseThrow();
        secondFence = new Fence(
                transactions,
                app.get(ContainerTransactions.class),
                books::dataSource,
                redis.settings().withMaxWait(Duration.ofSeconds(3)),
                refreshes::incrementAndGet);
        second = new BlockLocks(
                secondNode.engine(),
                new TransactionRule(secondNode.engine(), transactions, Fences.of(secondFence), () -> null));
    }

    @BeforeEach
    void emptyTheBooks() throws Exception {
        resume = new CompletableFuture<>();
        server.shortenWaits(false);
        books.empty();
    }

    @AfterEach
    void endEveryStall() throws Exception {
        resume.complete(null);
        if (manager.getTransaction() != null) {
            manager.rollback();
        }
    }

    @AfterAll
    void stop() throws Exception {
        try (DatabaseServer unused = server) {
            secondNode.close();
            secondFence.close();
            app.close();
        }
    }

    @ParameterizedTest(name = "the name has a row: {0}")
    @ValueSource(booleans = {true, false})
    void aHolderThatLosesItsKeyAndCommitsSlowlyCostsNoUpdate(boolean hasRow) throws Exception {
        if (hasRow) {
            teller.guarded("a", () -> {});
        }
        CompletableFuture<Void> stalled = stallAtCommit(body -> teller.guarded("a", body), "a");

        overtake(stalled, () -> depositOnSecond(second.named("a"), "a"));

        assertExactly(2, "a");
    }

    @Test
    void withoutTheFenceTheSameHolderCostsAnUpdate() throws Exception {
        assumeReadersDoNotWait();
        CompletableFuture<Void> stalled = stallAtCommit(body -> teller.unguarded("a", body), "a");

        overtake(stalled, () -> depositOnSecond(second.named("a").guardsDatabase(false), "a"));

        assertThat(List.of(books.deposits("a"), books.balance("a"))).containsExactly(2L, 1L);
    }

    @Test
    void theSecondTransactionOfALeaseIsFencedLikeItsFirst() throws Exception {
        CompletableFuture<Void> stalled = stallAtCommit(
                body -> teller.guardedWithNoTransaction("a", () -> {
                    transactor.required(() -> books.deposit("a"));
                    transactor.required(body);
                }),
                "a");

        overtake(stalled, () -> depositOnSecond(second.named("a"), "a"));

        assertExactly(3, "a");
    }

    @Test
    void theTransactionOfALeaseThatIsClosedInsideItIsFenced() throws Exception {
        CompletableFuture<Void> stalled = stallAtCommit(
                body -> transactor.required(() -> {
                    try (HeldLease unused =
                            app.locks().named("a").lease(Duration.ofMinutes(10)).acquire()) {
                        body.run();
                    }
                }),
                "a");

        overtake(stalled, () -> depositOnSecond(second.named("a"), "a"));

        assertExactly(2, "a");
    }

    @Test
    void everyNameOfALeaseIsFenced() throws Exception {
        CompletableFuture<Void> stalled = stallAtCommit(body -> teller.guarded("b", body), "b");

        overtake(stalled, () -> depositOnSecond(second.named("b", "a"), "b"));

        assertExactly(2, "b");
    }

    @ParameterizedTest(name = "the name has a row: {0}")
    @ValueSource(booleans = {true, false})
    void aStrangersCommitOnOneOfManyNamesRollsTheBatchBack(boolean hasRow) throws Exception {
        depositOnSecond(hasRow ? second.named("a", "b", "d") : second.named("a", "d"), "other");

        assertThatThrownBy(() -> transactor.required(() -> app.locks()
                        .named("a", "b", "c", "d", "e")
                        .run(lease -> {
                            long stale = books.balance("b");
                            letTheSecondNodeIn("b");
                            books.write("b", stale + 1);
                        })))
                .hasStackTraceContaining("try again");

        assertExactly(1, "b");
    }

    @ParameterizedTest(name = "{0} names, which have rows: {1}")
    @CsvSource({"1,true", "1,false", "2,true", "2,false"})
    void aStrangerWithTheSameTokenIsNotTakenForItself(int count, boolean haveRows) throws Exception {
        List<String> names = List.of("a", "b").subList(0, count);
        LockRequest request = second.named(names.toArray(String[]::new));
        if (haveRows) {
            depositOnSecond(request, "other");
        }

        assertThatThrownBy(() -> transactor.required(() -> request.run(lease -> {
                    books.deposit("a");
                    for (String name : names) {
                        long token = lease.fencingToken(name);
                        Action.start(() -> books.setToken(redis.settings().prefix(), name, token))
                                .join();
                    }
                })))
                .hasStackTraceContaining("try again");

        assertExactly(0, "a");
    }

    @Test
    void theRowsOfManyNamesAreReadInOneQueryAndSetInOneBatch() throws Exception {
        LockRequest basket =
                second.named(IntStream.range(0, 20).mapToObj(i -> "dish:" + i).toArray(String[]::new));
        depositOnSecond(basket, "a");
        long before = books.highestToken();
        books.prepared.clear();

        transactor.required(() -> basket.run(lease -> {}));

        assertThat(books.prepared).hasSize(2);
        assertThat(books.number("SELECT COUNT(*) FROM cdilock_fence WHERE token > " + before))
                .isEqualTo(20);
    }

    /** The batch has locked the later row, so a wait for the earlier one could deadlock. */
    @Test
    void aBatchThatMissesAStrangersRowDoesNotGoBackToWriteIt() throws Exception {
        assumeFalse(repeatableRead, "A snapshot hides the stranger's value, and the database locks or refuses the row");
        LockRequest pair = second.named("a", "b");
        depositOnSecond(pair, "other");

        assertThatThrownBy(() -> transactor.required(() -> pair.run(lease -> {
                    long token = lease.fencingToken("a");
                    Action.start(() -> books.setToken(redis.settings().prefix(), "a", token))
                            .join();
                    books.prepared.clear();
                })))
                .hasStackTraceContaining("try again");

        assertThat(books.prepared).filteredOn(sql -> !sql.startsWith("SELECT")).containsExactly(Table.FENCE.update);
    }

    @Test
    void moreNamesThanOneQueryTakesAreAllFenced() throws Exception {
        String[] names = IntStream.range(0, 250).mapToObj(i -> "dish:" + i).toArray(String[]::new);
        depositOnSecond(second.named(Arrays.copyOf(names, 130)), "a");
        long before = books.highestToken();

        depositOnSecond(second.named(names), "a");

        assertThat(books.number("SELECT COUNT(*) FROM cdilock_fence WHERE token > " + before))
                .isEqualTo(250);
    }

    @Test
    void aNewTransactionOnSomeOfALeasesNamesDoesNotRefuseTheBatchAroundIt() throws Exception {
        assumeFalse(repeatableRead, "There the database itself may refuse a row that has changed");
        teller.guarded("b", () -> {});

        second.named("a", "b", "c")
                .outsideTransaction()
                .run(outer -> transactor.required(() -> second.named("a", "b", "c")
                        .run(lease -> transactor.requiresNew(
                                () -> second.named("a", "b").run(inner -> books.deposit("a"))))));

        assertExactly(1, "a");
    }

    @ParameterizedTest(name = "the names have rows: {0}")
    @ValueSource(booleans = {true, false})
    void twoTransactionsOfOneLeaseOnSeveralNamesMayCommitAtOnce(boolean hasRows) throws Exception {
        assumeFalse(repeatableRead, "There the database itself may refuse a row that has changed");
        LockRequest request = second.named("a", "b");
        if (hasRows) {
            depositOnSecond(request, "other");
        }

        request.outsideTransaction().run(outer -> {
            manager.begin();
            request.run(lease -> books.deposit("b"));
            Transaction later = manager.suspend();
            CompletableFuture<Void> itsCommit = Action.start(() -> {
                resume.join();
                manager.resume(later);
                manager.commit();
            });
            transactor.required(() -> request.run(lease -> books.atCommit(() -> {
                resume.complete(null);
                await().pollDelay(Duration.ZERO).until(() -> itsCommit.isDone() || books.isARowAwaited());
            })));
            itsCommit.join();
        });

        assertExactly(1, "b");
    }

    @ParameterizedTest(name = "the name has a row: {0}")
    @ValueSource(booleans = {true, false})
    void aHolderThatHangsInItsBodyBlocksNobodyAndThenRollsBack(boolean hasRow) throws Exception {
        if (hasRow) {
            teller.guarded("a", () -> {});
        }

        assertThatThrownBy(() -> teller.guarded("a", () -> {
                    long stale = books.balance("a");
                    letTheSecondNodeIn("a");
                    books.write("a", stale + 1);
                }))
                .hasStackTraceContaining("try again")
                .hasStackTraceContaining("guardsDatabase = false");

        assertExactly(1, "a");
    }

    @Test
    void holdersThatAllLoseTheirKeysStoreExactlyWhatTheyConfirmed() throws Exception {
        server.shortenWaits(true);
        AtomicInteger confirmed = new AtomicInteger();
        List<CompletableFuture<Void>> writers = new ArrayList<>();
        for (Locks node : List.of(app.locks(), second)) {
            writers.add(Action.start(() -> {
                for (int i = 0; i < 15; i++) {
                    Throwable refusal = catchThrowable(() -> transactor.required(
                            () -> node.named("a").lease(Duration.ofMinutes(10)).run(lease -> {
                                dropTheKey("a");
                                books.deposit("a");
                            })));
                    confirmed.addAndGet(refusal == null ? 1 : 0);
                }
            }));
        }
        writers.forEach(CompletableFuture::join);

        assertThat(confirmed).hasPositiveValue();
        assertExactly(confirmed.get(), "a");
    }

    @Test
    void aHolderThatWasOvertakenBeforeItsTransactionIsRefused() throws Exception {
        assertThatThrownBy(() -> teller.guardedWithNoTransaction("a", () -> {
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
        assertThatThrownBy(() -> teller.guardedWithNoTransaction("a", () -> {
                    letTheSecondNodeIn("a");
                    pruneBelow(books.highestToken() + 1);
                    transactor.required(() -> books.deposit("a"));
                }))
                .isInstanceOf(LockLostException.class)
                .hasMessageContaining("later token");
        assertThat(books.number("SELECT COUNT(*) FROM cdilock_fence"))
                .as("the floor alone")
                .isOne();

        teller.guarded("a", () -> books.deposit("a"));
        assertThat(books.deposits("a")).isEqualTo(2);
    }

    @Test
    void aSuccessorsRowThatIsPrunedBeforeTheCommitStillRefusesIt() throws Exception {
        assumeFalse(
                repeatableRead, "A snapshot hides the floor. Pruning leaves a row for days, which no lease outlasts.");

        assertThatThrownBy(() -> teller.guarded("a", () -> {
                    letTheSecondNodeIn("a");
                    pruneBelow(books.highestToken() + 1);
                    books.write("a", 1);
                }))
                .hasStackTraceContaining("later token");

        assertExactly(1, "a");
    }

    @Test
    void anOldRowThatIsPrunedUnderAValidHolderDoesNotRefuseIt() throws Exception {
        assumeFalse(repeatableRead, "There the database itself may refuse a row that has changed");
        teller.guarded("a", () -> {});
        books.setEveryToken(1);

        teller.guarded("a", () -> {
            pruneBelow(2);
            books.deposit("a");
        });

        assertExactly(1, "a");
    }

    @Test
    void pruningDeletesTheOldRowsAloneAndWaitsForNoCommit() throws Exception {
        assumeReadersDoNotWait();
        addOldRowsBesideAnOld("a");
        CompletableFuture<Void> stalled = stallAtCommit(body -> teller.guarded("a", body), "a");

        pruneBelow(2);

        assertThat(books.number("SELECT COUNT(*) FROM cdilock_fence"))
                .as("the floor and the locked row")
                .isEqualTo(2);
        resume.complete(null);
        stalled.join();
        assertExactly(1, "a");
    }

    @Test
    void pruningKeepsTheRowsAboveTheFloor() throws Exception {
        addOldRowsBesideAnOld("a");
        teller.guarded("b", () -> {});

        pruneBelow(2);

        assertThat(books.number("SELECT COUNT(*) FROM cdilock_fence"))
                .as("the floor and the new row")
                .isEqualTo(2);
        assertThat(books.number("SELECT MIN(token) FROM cdilock_fence")).isEqualTo(2);
    }

    @Test
    void theWaitForAHolderThatIsStuckInItsCommitEnds() throws Exception {
        assumeReadersDoNotWait();
        CompletableFuture<Void> stalled = stallAtCommit(body -> teller.guarded("a", body), "a");
        server.shortenWaits(true);

        assertThat(Action.start(() -> depositOnSecond(second.named("a"), "a")))
                .failsWithin(Duration.ofSeconds(30))
                .withThrowableThat()
                .withStackTraceContaining("the wait for its row");

        resume.complete(null);
        stalled.join();
        assertThat(books.deposits("a")).isOne();
    }

    @Test
    void aNewTransactionCommitsInsideTheOneAroundItAndBothAreFenced() throws Exception {
        Throwable thrown = catchThrowable(() -> teller.guarded("a", () -> {
            transactor.requiresNew(() -> books.deposit("a"));
            transactor.requiresNew(() -> books.deposit("a"));
        }));

        assertExactly(2, "a");
        if (repeatableRead && thrown != null) {
            assertThat(thrown).hasStackTraceContaining("use read committed");
        } else {
            assertThat(thrown).isNull();
        }
    }

    @Test
    void aReentryRefreshesOnlyAfterANewTransactionOfItsLeaseHasCommitted() throws Exception {
        LockRequest request = second.named("a");
        refreshes.set(0);
        manager.begin();
        request.run(lease -> {});
        request.run(lease -> {});
        assertThat(refreshes).hasValue(1);

        transactor.requiresNew(() -> request.run(lease -> {}));
        refreshes.set(0);
        request.run(lease -> {});

        assertThat(refreshes).hasValue(1);
    }

    @Test
    void aNewTransactionDoesNotHideAStrangersCommitFromTheOneAroundIt() throws Exception {
        assumeReadersDoNotWait();
        CompletableFuture<Void> stalled = stallAtCommit(
                body -> transactor.required(
                        () -> second.named("a").lease(Duration.ofMinutes(10)).run(lease -> body.run())),
                "a");

        assertThatThrownBy(() -> teller.guarded("a", () -> {
                    long stale = books.balance("a");
                    resume.complete(null);
                    stalled.join();
                    transactor.requiresNew(() -> {});
                    books.write("a", stale + 1);
                }))
                .hasStackTraceContaining("try again");

        assertExactly(1, "a");
    }

    @Test
    void aStalledHolderOfANewNameDelaysNoOtherName() throws Exception {
        assumeReadersDoNotWait();
        teller.guarded("old", () -> {});
        CompletableFuture<Void> stalled = stallAtCommit(body -> teller.guarded("a", body), "a");

        for (String name : List.of("old", "b", "c", "d", "e", "'; DROP TABLE entry; --")) {
            teller.guarded(name, () -> books.deposit(name));
            assertThat(books.balance(name)).isOne();
        }

        resume.complete(null);
        stalled.join();
    }

    @Test
    void aCallerWhoseSnapshotIsOlderThanTheLastCommitRollsBack() throws Exception {
        assumeFalse(
                server instanceof H2Database && repeatableRead,
                "H2 has a snapshot for each table, from its first read");
        teller.guarded("a", () -> {});

        Throwable thrown = catchThrowable(() -> transactor.required(() -> {
            long unused = books.balance("a");
            Action.start(() -> depositOnSecond(second.named("a"), "a")).join();
            teller.guarded("a", () -> books.deposit("a"));
        }));

        if (repeatableRead) {
            assertThat(thrown).hasStackTraceContaining("use read committed");
        } else {
            assertThat(thrown).isNull();
        }
        assertExactly(repeatableRead ? 1 : 2, "a");
    }

    @Test
    void soDoesOneWhoseSnapshotIsOlderThanTheLastCommitOfItsOwnGrant() throws Exception {
        assumeFalse(server instanceof H2Database && repeatableRead, "H2 has a snapshot for each table");
        assumeReadersDoNotWait();
        LockRequest request = second.named("a");
        depositOnSecond(request, "other");

        Throwable thrown = catchThrowable(() -> request.outsideTransaction()
                .run(grant -> transactor.required(() -> {
                    long unused = books.balance("a");
                    transactor.requiresNew(() -> request.run(lease -> books.deposit("a")));
                    request.run(lease -> books.deposit("a"));
                })));

        assertThat(thrown != null).isEqualTo(repeatableRead);
        assertExactly(repeatableRead ? 1 : 2, "a");
    }

    @Test
    void aTransactionThatRollsBackAfterItsWriteDoesNotCostTheNextOne() throws Exception {
        LockRequest request = second.named("a");

        request.outsideTransaction().run(grant -> {
            depositOnSecond(request, "a");
            assertThatThrownBy(() -> transactor.required(() -> request.run(lease -> books.atCommit(() -> {
                        throw new IllegalStateException("The commit fails");
                    }))))
                    .hasStackTraceContaining("The commit fails");
            depositOnSecond(request, "a");
        });

        assertExactly(2, "a");
    }

    /** Narayana tells its synchronizations that such a transaction has committed, before anyone can see that. */
    @Test
    void aCommitInDoubtThatLandsDuringTheNextTransactionOfItsGrantCostsNoUpdate() throws Exception {
        assumeReadersDoNotWait();
        LockRequest request = second.named("a");
        depositOnSecond(request, "a");
        CompletableFuture<Action> landing = new CompletableFuture<>();

        Throwable thrown = catchThrowable(() -> request.outsideTransaction().run(grant -> {
            assertThatThrownBy(() -> transactor.required(() -> request.run(lease -> {
                books.deposit("a");
                landing.complete(books.leaveCommitInDoubt());
            })));
            transactor.required(() -> request.run(lease -> {
                long stale = books.balance("a");
                landing.join().run();
                books.write("a", stale + 1);
            }));
        }));

        assertExactly(2, "a");
        assertThat(thrown).hasStackTraceContaining("try again");
    }

    @Test
    void aMissingTableIsMadeOutsideTheCallersTransaction() throws Exception {
        books.drop("cdilock_fence");

        manager.begin();
        books.write("rolled back", 1);
        teller.guarded("a", () -> books.deposit("a"));
        manager.rollback();
        teller.guarded("a", () -> books.deposit("a"));

        assertExactly(0, "rolled back");
        assertExactly(1, "a");
    }

    @Test
    void callersThatAllMissTheTableAllCommit() throws Exception {
        books.drop("cdilock_fence");

        IntStream.range(0, 6)
                .mapToObj(i -> Action.start(() -> teller.guarded("n" + i, () -> books.write("all", i))))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(books.deposits("all")).isEqualTo(6);
    }

    @Test
    void aTableWithNoFloorWorks() throws Exception {
        books.execute("DELETE FROM cdilock_fence");

        teller.guarded("a", () -> books.deposit("a"));

        assertThat(books.balance("a")).isOne();
    }

    @Test
    void aTableOfAnotherShapeIsNoOutage() throws Exception {
        books.execute("DROP TABLE cdilock_fence", "CREATE TABLE cdilock_fence (id INT)");

        assertThatThrownBy(() -> teller.guarded("a", () -> books.deposit("a")))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("CREATE TABLE cdilock_fence");
    }

    @Test
    void aReadOnlyTransactionIsNoOutage() throws Exception {
        assumeFalse(server instanceof H2Database, "H2 has no read-only transactions");
        Books readOnly = Books.readOnly(server);
        try (Fence fence = new Fence(
                transactions, app.get(ContainerTransactions.class), readOnly::dataSource, redis.settings(), () -> {})) {
            assertThatThrownBy(fence::tryDatabase)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContainingAll("read-only", "guardsDatabase = false");
        }
    }

    /** Returns the second node's locks, as they are with another data source. */
    Locks secondOn(DataSource source) {
        Fence fence =
                new Fence(transactions, app.get(ContainerTransactions.class), () -> source, redis.settings(), () -> {});
        return new BlockLocks(
                secondNode.engine(),
                new TransactionRule(secondNode.engine(), transactions, Fences.of(fence), () -> null));
    }

    interface Call {
        void with(Action body) throws Exception;
    }

    private void assumeReadersDoNotWait() {
        assumeFalse(server instanceof Derby, "Derby's readers wait for an open write");
    }

    private void assertExactly(long count, String account) throws Exception {
        assertThat(List.of(books.deposits(account), books.balance(account))).containsExactly(count, count);
    }

    /** Returns once a deposit has passed its last check, and Redis has lost its key. */
    CompletableFuture<Void> stallAtCommit(Call call, String account) {
        CompletableFuture<Void> atCommit = new CompletableFuture<>();
        CompletableFuture<Void> stalled = Action.start(() -> call.with(() -> {
            books.deposit(account);
            books.atCommit(() -> {
                atCommit.complete(null);
                resume.join();
            });
        }));
        CompletableFuture.anyOf(atCommit, stalled).join();
        dropTheKey(account);
        return stalled;
    }

    /** Lets the successor get as far as it can, and then the stalled holder commit. A successor that is refused tries again. */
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
            assertThat(refusal).hasStackTraceContaining("try again");
            successor.run();
        }
    }

    private void letTheSecondNodeIn(String account) {
        dropTheKey(account);
        Action.start(() -> depositOnSecond(second.named(account), account)).join();
    }

    /** As an eviction does: the holder is not told. */
    private static void dropTheKey(String name) {
        redis.server()
                .command(
                        "EVAL",
                        "for _, key in ipairs(redis.call('KEYS', ARGV[1])) do redis.call('DEL', key) end",
                        "0",
                        "*:lock:" + name);
    }

    void depositOnSecond(LockRequest request, String account) throws Exception {
        transactor.required(() -> request.run(lease -> books.deposit(account)));
    }

    private void addOldRowsBesideAnOld(String name) throws Exception {
        teller.guarded(name, () -> {});
        books.setEveryToken(1);
        books.execute(IntStream.range(0, 500)
                .mapToObj(i -> "('%03x%s', 1)".formatted(i * 8 + 7, "f".repeat(61)))
                .collect(Collectors.joining(", ", "INSERT INTO cdilock_fence VALUES ", "")));
    }

    /** On a thread of its own, which has no transaction. */
    private void pruneBelow(long floor) {
        Action.start(() -> Prunings.run(books.dataSource(), floor)).join();
    }
}
