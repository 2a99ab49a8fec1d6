package dev.cdilock.internal.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cdilock.LockFence;
import dev.cdilock.lab.support.database.DatabaseServer;
import dev.cdilock.lab.support.database.MariaDb;
import jakarta.enterprise.inject.Produces;
import java.lang.reflect.InvocationTargetException;
import java.security.MessageDigest;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HexFormat;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.sql.DataSource;

/**
 * Accounts in a database. A deposit reads the balance and appends the next one, so no database sees a conflict between
 * two deposits, at any isolation short of serializable: only the lock and the fence keep them apart.
 */
public final class Books {
    public static final String FENCE_TABLE =
            "CREATE TABLE cdilock_fence (name_hash CHAR(64) PRIMARY KEY, token BIGINT NOT NULL)";

    public static final String FLOOR = "0".repeat(64);

    private static volatile Books current;

    /** The statements that were prepared through {@link #dataSource}. */
    public final Queue<String> prepared = new ConcurrentLinkedQueue<>();

    private final DatabaseServer server;
    private final JtaConnections connections;

    /** Gives the application the data source of the books that were opened last. */
    public static class FenceProducer {
        @Produces
        @LockFence
        DataSource fence() {
            return current.dataSource();
        }
    }

    private Books(DatabaseServer server, Callable<Connection> connect) {
        this.server = server;
        connections = new JtaConnections(connect);
    }

    public static Books open(DatabaseServer server, boolean repeatableRead) {
        current = new Books(server, () -> {
            Connection connection = DriverManager.getConnection(server.url());
            connection.setTransactionIsolation(
                    repeatableRead ? Connection.TRANSACTION_REPEATABLE_READ : Connection.TRANSACTION_READ_COMMITTED);
            return connection;
        });
        return current;
    }

    public static Books readOnly(DatabaseServer server) {
        return new Books(server, () -> {
            Connection connection = DriverManager.getConnection(server.url());
            connection.setReadOnly(true);
            if (server instanceof MariaDb) {
                // Its driver takes the call as a hint.
                connection.createStatement().execute("SET SESSION TRANSACTION READ ONLY");
            }
            return connection;
        });
    }

    /** Opens the books as the test's user would, but under another login. */
    public static Books openAs(String user, DatabaseServer server) {
        current =
                new Books(server, () -> DriverManager.getConnection(server.url().replace("user=test", "user=" + user)));
        return current;
    }

    public static DataSource dataSourceOf(Callable<Connection> connect) {
        return JtaConnections.proxy(DataSource.class, (source, method, arguments) -> switch (method.getName()) {
            case "getConnection" -> connect.call();
            case "hashCode" -> System.identityHashCode(source);
            case "toString" -> "a test's data source";
            default -> throw new UnsupportedOperationException(method.getName());
        });
    }

    public DataSource dataSource() {
        return dataSource(() -> {});
    }

    /** Runs the action before each statement that is not a prepared one, such as the one that makes a table. */
    public DataSource dataSource(Action beforePlainStatement) {
        return dataSourceOf(() -> {
            Connection connection = connections.get();
            return JtaConnections.proxy(Connection.class, (handle, method, arguments) -> {
                if (method.getName().equals("prepareStatement")) {
                    prepared.add((String) arguments[0]);
                } else if (method.getName().equals("createStatement")) {
                    beforePlainStatement.run();
                }
                try {
                    return method.invoke(connection, arguments);
                } catch (InvocationTargetException e) {
                    throw e.getCause();
                }
            });
        });
    }

    /** Leaves the fence's table as a user of the first fence made it. */
    public void empty() throws Exception {
        drop("entry");
        drop("cdilock_fence");
        execute("CREATE TABLE entry (account VARCHAR(100) NOT NULL, balance INT NOT NULL)");
        execute(FENCE_TABLE, "INSERT INTO cdilock_fence VALUES ('" + FLOOR + "', 0)");
    }

    public void drop(String table) throws Exception {
        try {
            execute("DROP TABLE " + table);
        } catch (SQLException e) {
            if (!e.getSQLState().startsWith("42")) {
                throw e;
            }
        }
    }

    public void deposit(String account) throws Exception {
        write(account, balance(account) + 1);
    }

    public void write(String account, long balance) throws Exception {
        try (Connection connection = connections.get();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO entry VALUES (?, ?)")) {
            insert.setString(1, account);
            insert.setLong(2, balance);
            insert.executeUpdate();
        }
    }

    public long balance(String account) throws Exception {
        return number("SELECT COALESCE(MAX(balance), 0) FROM entry WHERE account = ?", account);
    }

    /** Counts the deposits that have committed. If the balance is less, some were lost. */
    public long deposits(String account) throws Exception {
        return number("SELECT COUNT(*) FROM entry WHERE account = ?", account);
    }

    public long highestToken() throws Exception {
        return number("SELECT MAX(token) FROM cdilock_fence");
    }

    public void setEveryToken(long token) throws Exception {
        execute("UPDATE cdilock_fence SET token = " + token + " WHERE name_hash <> '" + FLOOR + "'");
    }

    /** Writes a name's row as another holder would. */
    public void setToken(String prefix, String name, long token) throws Exception {
        String key = HexFormat.of()
                .formatHex(MessageDigest.getInstance("SHA-256").digest((prefix + "/" + name).getBytes(UTF_8)));
        execute(
                "DELETE FROM cdilock_fence WHERE name_hash = '" + key + "'",
                "INSERT INTO cdilock_fence VALUES ('" + key + "', " + token + ")");
    }

    public boolean isARowAwaited() throws Exception {
        return number(server.waitersQuery()) > 0;
    }

    /** Runs the action when the thread's transaction is past every check, just before the database commits it. */
    public void atCommit(Action action) throws Exception {
        connections.atCommit(action);
    }

    /** Makes the thread's commit break off as if its connection had. Returns what lets the database finish it. */
    public Action leaveCommitInDoubt() throws Exception {
        return connections.leaveCommitInDoubt();
    }

    public void execute(String... statements) throws Exception {
        try (Connection connection = connections.get();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    public long number(String query, String... parameters) throws Exception {
        try (Connection connection = connections.get();
                PreparedStatement select = connection.prepareStatement(query)) {
            for (int i = 0; i < parameters.length; i++) {
                select.setString(i + 1, parameters[i]);
            }
            try (ResultSet row = select.executeQuery()) {
                row.next();
                return row.getLong(1);
            }
        }
    }
}
