package dev.cdilock.internal.fence;

import dev.cdilock.internal.fence.Statements.Write;
import dev.cdilock.internal.jta.Transactions;
import dev.cdilock.internal.store.Tokens;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** One of the library's tables in the guarded data source. It makes the table, and sees that the source takes part in JTA. */
final class FenceDatabase {
    private static final System.Logger LOG = System.getLogger(Fence.class.getName());

    final Table table;

    private final Supplier<DataSource> dataSource;
    private final Transactions transactions;
    private final OwnTransactions own;
    private final int waitSeconds;
    private final Set<Thread> inOwnTransaction = ConcurrentHashMap.newKeySet();
    private volatile boolean isTried;

    /** Whether the driver says how many rows each statement of a batch has changed. */
    volatile boolean countsBatches;

    interface Sql<T> {
        T run(Statements statements) throws SQLException;
    }

    private interface Step {
        void run() throws SQLException;
    }

    FenceDatabase(
            Table table,
            Supplier<DataSource> dataSource,
            Transactions transactions,
            OwnTransactions own,
            int waitSeconds) {
        this.table = table;
        this.dataSource = dataSource;
        this.transactions = transactions;
        this.own = own;
        this.waitSeconds = waitSeconds;
    }

    /** Runs statements in the thread's transaction. */
    <T> T run(Sql<T> sql) throws SQLException {
        try (Transactions.Enlisting unused = transactions.enlisting();
                Connection connection = connect()) {
            return sql.run(new Statements(table, connection, waitSeconds));
        }
    }

    Connection connect() throws SQLException {
        return dataSource.get().getConnection();
    }

    /** Reads in the thread's transaction. A routing source may lead to a database that has no table yet at any time. */
    Statements.Reading read(List<String> keys) throws SQLException {
        tryOnce();
        try {
            return run(statements -> statements.readFromATableThatMayBeMissing(keys));
        } catch (SQLException e) {
            if (Cause.of(e) != Cause.NO_TABLE) {
                throw e;
            }
        }
        aside(own::withNone, this::createIfMissing);
        return run(statements -> statements.read(keys));
    }

    /** Runs statements that commit by themselves, whatever transaction the thread has. */
    <T> T runAside(Sql<T> sql) throws SQLException {
        tryOnce();
        AtomicReference<T> result = new AtomicReference<>();
        aside(own::withNone, () -> {
            try {
                result.set(autoCommitting(sql));
            } catch (SQLException e) {
                if (Cause.of(e) != Cause.NO_TABLE) {
                    throw e;
                }
                createIfMissing();
                result.set(autoCommitting(sql));
            }
        });
        return Objects.requireNonNull(result.get());
    }

    /**
     * Makes the table if need be, and writes a row in a transaction that then rolls back. Only that tells a source that is
     * enlisted from one that is not: XA drivers report auto-commit inside a transaction, and other pools may have it off.
     */
    void tryOnce() throws SQLException {
        if (isTried) {
            return;
        }
        String key = UUID.randomUUID().toString().replace("-", "").repeat(2);
        aside(own::withNone, this::createIfMissing);
        aside(own::withNew, () -> writeAndRollBack(key));
        aside(own::withNone, () -> {
            if (autoCommitting(statements -> statements.read(key)).value(key) != Statements.NO_ROW) {
                throw Failures.notEnlisted();
            }
        });
        isTried = true;
    }

    /** Makes and tries the table, and throws if that can never work. Without a connection, the first use does it. */
    void tryAtStart() {
        try {
            connect().close();
        } catch (SQLException | RuntimeException awayOrNeedsATenant) {
            logNotTried();
            return;
        }
        try {
            if (hasNoTables()) {
                LOG.log(Level.INFO, "The schema is empty, so cdi-lock will make " + table + " at its first use");
            } else {
                tryOnce();
            }
        } catch (SQLException e) {
            RuntimeException lasting = Failures.lasting(table, e).orElse(null);
            if (lasting != null) {
                throw lasting;
            }
            logNotTried();
        }
    }

    private void logNotTried() {
        LOG.log(Level.INFO, "cdi-lock cannot reach the database now, and will look for " + table + " at its first use");
    }

    /**
     * A tool such as Flyway refuses a schema that has a table before its first migration, and no event of the container
     * comes after all the places where applications run one.
     */
    private boolean hasNoTables() throws SQLException {
        try (Connection connection = connect();
                ResultSet tables = connection
                        .getMetaData()
                        .getTables(connection.getCatalog(), connection.getSchema(), "%", new String[] {"TABLE"})) {
            return !tables.next();
        }
    }

    /** Tells whether the thread's transaction is the fence's own, which no lease must join. */
    boolean isInOwnTransaction() {
        return inOwnTransaction.contains(Thread.currentThread());
    }

    private void writeAndRollBack(String key) throws SQLException {
        try {
            long now = Tokens.at(Instant.now());
            run(statements -> statements.insert(key, now));
            // A pool outside JTA that has auto-commit off has rolled the insert back by now.
            if (!run(statements -> statements.replace(key, now, now + 1))) {
                throw Failures.notEnlisted();
            }
            List<Write> hitAndMiss = List.of(new Write(key, now + 1, now + 2), new Write(key, now, now + 3));
            countsBatches = Arrays.equals(run(statements -> statements.replaceAll(hitAndMiss)), new int[] {1, 0});
        } finally {
            transactions.preventCommit();
        }
    }

    private void createIfMissing() throws SQLException {
        if (transactions.currentKey() != null) {
            throw new IllegalStateException("@Transactional(NOT_SUPPORTED) does not suspend a transaction in this"
                    + " container, so the fence cannot look after its table. " + Fence.OPT_OUT);
        }
        autoCommitting(statements -> {
            if (statements.hasTable()) {
                return false;
            }
            try {
                statements.createTable();
            } catch (SQLException refused) {
                if (statements.hasTable()) {
                    // Another caller was first and adds the floor. At repeatable read, the later of two inserts fails.
                    return false;
                }
                throw refused;
            }
            return table.hasFloor && statements.insert(Statements.FLOOR, 0);
        });
    }

    /** For a thread that has no transaction. */
    <T> T autoCommitting(Sql<T> sql) throws SQLException {
        try (Connection connection = connect()) {
            boolean before = connection.getAutoCommit();
            connection.setAutoCommit(true);
            try {
                return sql.run(new Statements(table, connection, waitSeconds));
            } finally {
                connection.setAutoCommit(before);
            }
        }
    }

    private void aside(Consumer<Runnable> how, Step step) throws SQLException {
        AtomicReference<SQLException> failure = new AtomicReference<>();
        inOwnTransaction.add(Thread.currentThread());
        try {
            how.accept(() -> {
                try {
                    step.run();
                } catch (SQLException e) {
                    failure.set(e);
                }
            });
        } finally {
            inOwnTransaction.remove(Thread.currentThread());
        }
        SQLException thrown = failure.get();
        if (thrown != null) {
            throw thrown;
        }
    }
}
