package dev.cdilock.internal.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionSynchronizationRegistryImple;
import dev.cdilock.internal.database.Books;
import dev.cdilock.internal.jpa.Shop.Account;
import dev.cdilock.internal.jpa.Shop.Basket;
import dev.cdilock.internal.jpa.Shop.Item;
import dev.cdilock.internal.jpa.Shop.Note;
import dev.cdilock.internal.jpa.Shop.Seat;
import dev.cdilock.internal.jpa.Shop.Ticket;
import dev.cdilock.lab.support.database.H2Database;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.spi.PersistenceProvider;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What every provider must do when a lock joins a transaction. Each test runs in one. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class FreshEntities {
    static final TransactionManager TRANSACTIONS = com.arjuna.ats.jta.TransactionManager.transactionManager();

    private static final int BUDGET = 10_000;

    final List<String> statements = new ArrayList<>();
    EntityManagerFactory factory;
    PersistenceUnits units;
    EntityManager em;
    private H2Database database;
    private Books books;
    private DataSource dataSource;

    abstract PersistenceProvider provider();

    abstract Map<String, Object> settings();

    @BeforeAll
    void start() throws Exception {
        database = new H2Database();
        books = Books.open(database, false);
        dataSource = Books.dataSourceOf(() -> recorded(books.dataSource().getConnection()));
        Map<String, Object> settings = new HashMap<>(settings());
        settings.put("jakarta.persistence.jtaDataSource", dataSource);
        settings.put("jakarta.persistence.schema-generation.database.action", "create");
        ClassLoader tests = getClass().getClassLoader();
        ClassLoader application = new URLClassLoader(new URL[] {tests.getResource("jpa-application/")}, tests);
        Thread.currentThread().setContextClassLoader(application);
        try {
            factory = provider().createEntityManagerFactory("shop", settings);
            factory.createEntityManager().close();
        } finally {
            Thread.currentThread().setContextClassLoader(tests);
        }
        units = new PersistenceUnits(BUDGET);
        units.addThoseLoadedBy(Set.of(tests, application), new TransactionSynchronizationRegistryImple());
        units.switchOffSharedCaches();
    }

    @AfterAll
    void stop() throws Exception {
        factory.close();
        database.close();
    }

    @BeforeEach
    void fillTablesAndBegin() throws Exception {
        for (String table : "tag note discount item basket ticket seat country account".split(" ", -1)) {
            books.execute("DELETE FROM " + table);
        }
        books.execute(
                "INSERT INTO account (id, balance, words) VALUES (1, 10, 'a'), (2, 20, 'b'), (3, 30, 'c')",
                "INSERT INTO basket (id, total, payer_id) VALUES (1, 0, 1), (2, 0, 1)",
                "INSERT INTO ticket (id, price, version) VALUES (1, 5, 1)",
                "INSERT INTO item (id, amount, basket_id) VALUES (1, 1, 1), (2, 2, 1)",
                "INSERT INTO tag (basket_id, word) VALUES (1, 'old')",
                "INSERT INTO note (basket_id, words) VALUES (1, 'old')",
                "INSERT INTO discount (basket_id, code, amount) VALUES (1, 'old', 1)",
                "INSERT INTO seat (line, chair, sold) VALUES (1, 1, 0), (1, 2, 0)");
        TRANSACTIONS.begin();
        em = factory.createEntityManager();
        statements.clear();
    }

    @AfterEach
    void end() throws Exception {
        if (TRANSACTIONS.getTransaction() != null) {
            TRANSACTIONS.rollback();
        }
        em.close();
    }

    @Test
    void theUnitIsFoundWithItsDataSourceButNotByAnotherApplication() {
        assertThat(units.running()).singleElement().satisfies(unit -> {
            assertThat(unit.name()).isEqualTo("shop");
            assertThat(unit.dataSource()).isSameAs(dataSource);
        });
        PersistenceUnits others = new PersistenceUnits();
        others.addThoseLoadedBy(Set.of(new URLClassLoader(new URL[0])), new TransactionSynchronizationRegistryImple());
        assertThat(others.running()).isEmpty();
    }

    @Test
    void anEmptyContextCostsNoStatement() {
        assertThat(statementsOfARefresh()).isEmpty();
    }

    @Test
    void anUnchangedEntityGetsWhatAnotherNodeWroteAndIsNotWrittenBack() throws Exception {
        Account account = em.find(Account.class, 1);
        elsewhere("UPDATE account SET balance = 11, words = 'new'");
        assertThat(em.find(Account.class, 1).balance).as("without a refresh").isEqualTo(10);

        lockJoins();

        assertThat(account.balance).isEqualTo(11);
        assertThat(account.note.words).isEqualTo("new");
        assertThat(account.cents).isEqualTo(1_100);
        assertThat(writesOfTheCommit()).isEmpty();
    }

    @Test
    void aChangeBackToTheStaleValueIsWritten() throws Exception {
        Account account = em.find(Account.class, 1);
        elsewhere("UPDATE account SET balance = 11");

        lockJoins();
        account.balance--;

        assertThat(committed("SELECT balance FROM account WHERE id = 1")).isEqualTo(10);
    }

    @Test
    void eachTypeTakesOneQueryAndACompositeKeyDoesToo() throws Exception {
        all(Account.class);
        List<Seat> seats = all(Seat.class);
        elsewhere("UPDATE seat SET sold = 1");

        assertThat(statementsOfARefresh()).hasSize(2);
        assertThat(seats).extracting(seat -> seat.sold).containsExactly(1, 1);
    }

    @Test
    void loadedCollectionsTakeNoQueryForEachOwner() throws Exception {
        elsewhere("INSERT INTO basket (id, total) SELECT x, 0 FROM SYSTEM_RANGE(10, 60)");
        all(Basket.class).forEach(basket -> assertThat(basket.items.size()).isLessThan(3));

        assertThat(statementsOfARefresh()).hasSizeLessThan(10);
    }

    @Test
    void whatIsNewChangedOrRemovedIsLeftAlone() throws Exception {
        Account added = new Account();
        added.id = 4;
        added.balance = 4;
        em.persist(added);
        em.find(Account.class, 2).balance = 200;
        em.remove(em.find(Account.class, 3));
        em.find(Account.class, 1).note.words = "mine";

        lockJoins();

        assertThat(committed("SELECT SUM(balance) FROM account")).isEqualTo(214);
        assertThat(books.number("SELECT COUNT(*) FROM account WHERE words = 'mine'"))
                .isOne();
    }

    @Test
    void aFlushedChangeSurvivesAndSoDoesOneAfterIt() throws Exception {
        Account account = em.find(Account.class, 1);
        account.balance++;
        em.flush();
        lockJoins();
        account.balance++;
        lockJoins();

        assertThat(committed("SELECT balance FROM account WHERE id = 1")).isEqualTo(12);
    }

    @Test
    void aRefreshDoesNotCascadeToAChangedLine() throws Exception {
        Basket basket = em.find(Basket.class, 1);
        basket.items.forEach(item -> item.amount += 10);
        elsewhere("UPDATE basket SET total = 7");

        lockJoins();

        assertThat(basket.total).isEqualTo(7);
        assertThat(committed("SELECT SUM(amount) FROM item")).isEqualTo(23);
    }

    @Test
    void aChangeInACollectionOrARelationshipSurvives() throws Exception {
        em.find(Basket.class, 1).items.removeIf(item -> item.id() == 1);
        em.find(Basket.class, 2).tags.add("mine");
        em.find(Item.class, 2).basket = em.find(Basket.class, 2);

        lockJoins();

        assertThat(committed("SELECT COUNT(*) FROM tag")).isEqualTo(2);
        assertThat(books.number("SELECT SUM(basket_id) FROM item")).isEqualTo(2);
    }

    @Test
    void aChangeInsideAnElementOfACollectionSurvives() throws Exception {
        em.find(Basket.class, 1).notes.get(0).words = "mine";

        lockJoins();

        assertThat(committed("SELECT COUNT(*) FROM note WHERE words = 'mine'")).isOne();
    }

    @Test
    void loadedCollectionsAndRelationshipsAreBroughtUpToDateAndNotWrittenBack() throws Exception {
        Basket basket = withItsCollections(em.find(Basket.class, 1));
        elsewhere(
                "DELETE FROM item WHERE id = 1",
                "INSERT INTO item (id, amount, basket_id) VALUES (3, 3, 1)",
                "UPDATE basket SET payer_id = 2",
                "UPDATE tag SET word = 'new'",
                "UPDATE note SET words = 'new'",
                "UPDATE discount SET amount = 2");

        lockJoins();

        assertThat(writesOfTheCommit()).isEmpty();
        em.clear();
        assertThat(basket.items).extracting(Item::id).containsExactlyInAnyOrder(2, 3);
        assertThat(basket.payer.balance()).isEqualTo(20);
        assertThat(basket.tags).containsExactly("new");
        assertThat(basket.notes).extracting(note -> note.words).containsExactly("new");
        assertThat(basket.discounts).isEqualTo(Map.of("old", 2));
    }

    @Test
    void whatTheCallerHoldsOfAnEntityCanStillBeChanged() throws Exception {
        Basket basket = withItsCollections(em.find(Basket.class, 1));
        Note embedded = basket.payer.note;
        Note element = basket.notes.get(0);
        Map<String, Integer> loaded = basket.discounts;
        Map<String, Integer> lazy = em.find(Basket.class, 2).discounts;
        elsewhere("INSERT INTO discount (basket_id, code, amount) VALUES (1, 'a', 10), (2, 'b', 100)");

        lockJoins();
        embedded.words = "mine";
        element.words = "mine";
        loaded.merge("a", 10, Integer::sum);
        lazy.merge("b", 100, Integer::sum);

        assertThat(committed("SELECT SUM(amount) FROM discount")).isEqualTo(221);
        assertThat(books.number("SELECT COUNT(*) FROM account a, note n WHERE a.words = 'mine' AND n.words = 'mine'"))
                .isOne();
    }

    @Test
    void aLoopOverACollectionGoesOnWhenThatIsRefilled() throws Exception {
        for (Item item : em.find(Basket.class, 1).items) {
            elsewhere("INSERT INTO item (id, amount, basket_id) VALUES (10 + " + item.id + ", 0, 1)");
            lockJoins();
            item.amount++;
        }

        assertThat(committed("SELECT SUM(amount) FROM item")).isEqualTo(5);
    }

    @Test
    void aRowThatIsGoneFailsNothingElse() throws Exception {
        List<Account> accounts = List.of(em.find(Account.class, 3), em.find(Account.class, 2));
        elsewhere("DELETE FROM account WHERE id = 3", "UPDATE account SET balance = 21");

        lockJoins();
        accounts.get(1).balance++;

        assertThat(committed("SELECT balance FROM account WHERE id = 2")).isEqualTo(22);
    }

    @Test
    void aWriteToARowThatIsGoneFails() throws Exception {
        Account account = em.find(Account.class, 3);
        elsewhere("DELETE FROM account WHERE id = 3");

        lockJoins();
        em.remove(account);

        assertThatThrownBy(em::flush).isInstanceOf(OptimisticLockException.class);
    }

    @Test
    void theVersionCheckStillFires() throws Exception {
        Ticket ticket = em.find(Ticket.class, 1);
        assertThat(ticket.items).isEmpty();
        elsewhere("UPDATE ticket SET price = 6, version = 2");

        lockJoins();
        ticket.price += 10;

        assertThatThrownBy(em::flush).isInstanceOf(OptimisticLockException.class);
    }

    @Test
    void aCollectionThatNoVersionCoversIsBroughtUpToDate() throws Exception {
        Ticket ticket = em.find(Ticket.class, 1);
        assertThat(ticket.items).isEmpty();
        elsewhere("UPDATE item SET ticket_id = 1");

        lockJoins();

        assertThat(ticket.items).hasSize(2);
        assertThat(writesOfTheCommit()).isEmpty();
    }

    @Test
    void aContextThatOutlivesTransactionsIsBroughtUpToDateWhenItJoinsUnderALock() throws Exception {
        em.find(Account.class, 1);
        TRANSACTIONS.commit();
        books.execute("UPDATE account SET balance = 11");
        TRANSACTIONS.begin();

        lockJoins();
        em.joinTransaction();
        em.find(Account.class, 1).balance++;

        assertThat(committed("SELECT balance FROM account WHERE id = 1")).isEqualTo(12);
    }

    @Test
    void aContextThatIsFirstUsedUnderTheLockReadsOnce() {
        lockJoins();
        em.find(Account.class, 1);

        assertThat(statements).hasSize(1);
    }

    @Test
    void aSuspendedTransactionsEntitiesAreNotTouched() throws Exception {
        em.find(Account.class, 1);
        Transaction outer = TRANSACTIONS.suspend();
        TRANSACTIONS.begin();
        try {
            assertThat(statementsOfARefresh()).isEmpty();
        } finally {
            TRANSACTIONS.rollback();
            TRANSACTIONS.resume(outer);
        }
    }

    @Test
    void pastItsBudgetATransactionIsRefusedWithTheFix() throws Exception {
        elsewhere("INSERT INTO account (id, balance) SELECT x, 0 FROM SYSTEM_RANGE(4, 2500)");
        List<Account> accounts = all(Account.class);
        elsewhere("UPDATE account SET balance = 1");
        for (int spent = 0; spent <= BUDGET; spent += accounts.size()) {
            lockJoins();
        }

        assertThat(accounts).allMatch(account -> account.balance == 1);
        assertThatThrownBy(this::lockJoins)
                .hasMessageContainingAll("budget", "transaction of its own", "clear()", "guardsDatabase = false");
    }

    void lockJoins() {
        units.refreshLoadedEntities(dataSource);
    }

    /** Commits, as another node would. */
    void elsewhere(String... sql) throws Exception {
        Transaction mine = TRANSACTIONS.suspend();
        try {
            books.execute(sql);
        } finally {
            TRANSACTIONS.resume(mine);
        }
    }

    <T> List<T> all(Class<T> type) {
        return em.createQuery("SELECT e FROM " + type.getSimpleName() + " e", type)
                .getResultList();
    }

    private static Basket withItsCollections(Basket basket) {
        assertThat(basket.items.size() + basket.notes.size() + basket.discounts.size())
                .isEqualTo(4);
        return basket;
    }

    private long committed(String query) throws Exception {
        TRANSACTIONS.commit();
        return books.number(query);
    }

    private List<String> statementsOfARefresh() {
        statements.clear();
        lockJoins();
        return statements;
    }

    private List<String> writesOfTheCommit() throws Exception {
        TRANSACTIONS.commit();
        return statements.stream()
                .filter(sql -> sql.matches("(?is)(insert|update|delete).*"))
                .toList();
    }

    private Connection recorded(Connection connection) {
        return (Connection) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("prepareStatement")) {
                        statements.add((String) arguments[0]);
                    }
                    return method.invoke(connection, arguments);
                });
    }
}
