package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.arjuna.ats.jta.cdi.TransactionExtension;
import dev.cdilock.LockFence;
import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.Locked;
import dev.cdilock.internal.database.Books;
import dev.cdilock.internal.database.Teller;
import dev.cdilock.lab.support.database.H2Database;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.enterprise.inject.Produces;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an application needs for the fence, and what it is told if that is missing. */
class FenceSetupTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    private static final String KEY = "cdilock.fence.data-source";
    private static volatile DataSource dataSource;

    static class Source {
        @Produces
        @LockFence
        DataSource source() {
            return dataSource;
        }
    }

    static class NotASource {
        @Produces
        @LockFence
        String source = "java:app/shop";
    }

    @ApplicationScoped
    public static class Insisting {
        @Locked(fenced = true)
        public void work() {}
    }

    @ApplicationScoped
    public static class Offenders {
        @Locked(fenced = true, shared = true)
        public void reader() {}

        @Locked(fenced = true, guardsDatabase = false)
        public void undecided() {}

        @Locked(fenced = true, permits = 2)
        public void pair() {}

        @Locked(fenced = true)
        public CompletionStage<String> later() {
            return new CompletableFuture<>();
        }

        @Locked(fenced = true)
        @jakarta.ejb.Asynchronous
        public void elsewhere() {}
    }

    @Test
    void sharedPermitsAndAsynchronousMethodsFailTheDeployment() {
        assertThat(App.failure(redis.settings(), Offenders.class))
                .contains(
                        "reader(): fenced admits one holder",
                        "undecided(): fenced insists",
                        "pair(): fenced admits one holder",
                        "later(): fenced cannot follow",
                        "elsewhere(): fenced cannot follow");
    }

    @Test
    void aFencedMethodFailsTheDeploymentWhereNoFenceIsPossible() {
        // OpenWebBeans loads every extension on the class path, so there it has Narayana's JTA.
        assertThat(App.failure(redis.settings(), Insisting.class))
                .contains(App.CONTAINER.startsWith("Weld") ? "needs JTA" : "@LockFence", "Insisting#work()");
        assertThat(App.failure(redis.settings(), Insisting.class, TransactionExtension.class))
                .contains("@LockFence", KEY, "Insisting#work()");
        assertThat(App.failure(
                        redis.settings().withGuardsDatabase(false),
                        Insisting.class,
                        Source.class,
                        TransactionExtension.class))
                .contains("cdilock.guards-database is false", "Insisting#work()");
    }

    @Test
    void twoDataSourcesOrOneOfTheWrongTypeFailTheDeployment() {
        assertThat(App.failure(redis.settings().withFenceDataSource("java:app/shop"), Source.class))
                .contains("Keep one of them");
        assertThat(App.failure(redis.settings(), NotASource.class)).contains("is not a javax.sql.DataSource");
    }

    @Test
    void aJdbcUrlIsNoJndiNameAndIsNotQuoted() {
        assertThatThrownBy(() -> LockSettings.defaults().withFenceDataSource("jdbc:h2:mem:x;PASSWORD=secret"))
                .hasMessageContaining(KEY)
                .hasMessageNotContaining("secret");
    }

    @Test
    void withNoDatabaseTheStartSaysSoOnceAndOnlyAFencedRequestFails() throws Exception {
        try (Logs logs = new Logs();
                App app = App.on(redis, Teller.class, TransactionExtension.class)) {
            app.get(Teller.class).guarded("a", () -> {});

            assertThat(logs.infos()).singleElement().asString().contains("fence no database");
            assertThatThrownBy(() -> app.locks().named("a").fenced())
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("@LockFence");
        }
    }

    @Test
    void theSettingKeepsEveryLockAwayFromTheDatabase() throws Exception {
        AtomicInteger connections = new AtomicInteger();
        dataSource = Books.dataSourceOf(() -> {
            connections.incrementAndGet();
            throw new SQLException();
        });

        try (App app = App.start(
                redis.settings().withGuardsDatabase(false), Teller.class, Source.class, TransactionExtension.class)) {
            app.get(Teller.class).guarded("a", () -> {});
        }

        assertThat(connections).hasValue(0);
    }

    @Test
    void aNameThatJndiDoesNotHaveFailsTheDeployment() {
        assertThat(App.failure(
                        redis.settings().withFenceDataSource("java:app/shop"),
                        Teller.class,
                        TransactionExtension.class))
                .contains(KEY + " is \"java:app/shop\"");
    }

    @ParameterizedTest(name = "auto-commit: {0}")
    @ValueSource(booleans = {true, false})
    void aDataSourceOutsideJtaFailsTheDeployment(boolean autoCommit) throws Exception {
        try (H2Database database = new H2Database()) {
            Books.open(database, false).execute("CREATE TABLE dish (id INT)");
            dataSource = Books.dataSourceOf(() -> {
                Connection connection = DriverManager.getConnection(database.url());
                connection.setAutoCommit(autoCommit);
                return connection;
            });

            assertThat(App.failure(redis.settings(), Teller.class, Source.class, TransactionExtension.class))
                    .contains("not part of the JTA transaction", "guardsDatabase = false");
        }
    }

    @Test
    void theTableIsMadeAfterTheApplicationsOwnStart() throws Exception {
        try (H2Database database = new H2Database()) {
            Books books = Books.open(database, false);
            dataSource = books.dataSource();

            try (App app = App.on(redis, Teller.class, Source.class, Migration.class, TransactionExtension.class)) {
                assertThat(app.get(Migration.class).sawATable()).isFalse();
                assertThat(books.number("SELECT COUNT(*) FROM cdilock_fence"))
                        .as("the floor")
                        .isOne();
            }
        }
    }

    @ApplicationScoped
    public static class Migration {
        private boolean sawATable = true;

        void migrate(@Observes Startup event) throws SQLException {
            try (Connection connection = dataSource.getConnection();
                    ResultSet tables = connection.getMetaData().getTables(null, "PUBLIC", "%", null)) {
                sawATable = tables.next();
                connection.createStatement().execute("CREATE TABLE dish (id INT)");
            }
        }

        public boolean sawATable() {
            return sawATable;
        }
    }

    @Test
    void aDatabaseThatIsAwayFailsNoStartAndMakesTheLockUnavailableUntilItIsBack() throws Exception {
        try (H2Database database = new H2Database()) {
            DataSource real = Books.open(database, false).dataSource();
            AtomicBoolean isBack = new AtomicBoolean();
            dataSource = Books.dataSourceOf(() -> isBack.get()
                    ? real.getConnection()
                    : DriverManager.getConnection("jdbc:none:shop?password=secret"));

            try (App app = App.on(redis, Teller.class, Source.class, TransactionExtension.class)) {
                assertThatThrownBy(() -> app.get(Teller.class).guarded("a", () -> {}))
                        .isInstanceOf(LockUnavailableException.class)
                        .hasMessageNotContaining("secret");
                isBack.set(true);
                app.get(Teller.class).guarded("a", () -> {});
            }
        }
    }

    @Test
    @SuppressWarnings("ThreadLocalUsage")
    void eachDatabaseBehindARoutingSourceGetsItsTable() throws Exception {
        ThreadLocal<Books> tenant = new ThreadLocal<>();
        dataSource = Books.dataSourceOf(() -> tenant.get().dataSource().getConnection());

        try (App app = App.on(redis, Teller.class, Source.class, TransactionExtension.class)) {
            for (int i = 0; i < 2; i++) {
                try (H2Database database = new H2Database()) {
                    tenant.set(Books.open(database, false));
                    app.get(Teller.class).guarded("a", () -> {});
                    assertThat(tenant.get().highestToken()).isPositive();
                }
            }
        } finally {
            tenant.remove();
        }
    }

    @Test
    void aNodePrunesRowsOfOverAWeekByItself() throws Exception {
        try (H2Database database = new H2Database()) {
            Books books = Books.open(database, false);
            books.empty();
            long day = TimeUnit.DAYS.toMicros(1) << 10;
            long now = TimeUnit.MILLISECONDS.toMicros(System.currentTimeMillis()) << 10;
            books.execute("INSERT INTO cdilock_fence VALUES (REPEAT('8', 64), %d), (REPEAT('6', 64), %d)"
                    .formatted(now - 8 * day, now - 6 * day));
            dataSource = books.dataSource();

            try (App app = App.on(redis, Teller.class, Source.class, TransactionExtension.class)) {
                app.get(Teller.class).guarded("a", () -> {});

                String count = "SELECT COUNT(*) FROM cdilock_fence WHERE name_hash = ?";
                await().until(() -> books.number(count, "8".repeat(64)) == 0);
                assertThat(books.number(count, "6".repeat(64))).isOne();
            }
        }
    }
}
