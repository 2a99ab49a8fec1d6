package dev.cdilock.lab.containers.harness;

import dev.cdilock.lab.support.database.DatabaseServer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.UUID;

/**
 * One database that all nodes share, and the test's own way into it. It starts with one table, of counters. These have
 * no version, so only the lock and its fence guard them.
 */
public final class Database {
    private final DatabaseServer server;
    private final Source source;

    Database(DatabaseServer server, Source source) throws SQLException {
        this.server = server;
        this.source = source;
        execute("CREATE TABLE counter (id VARCHAR(100) PRIMARY KEY, total INT NOT NULL)");
    }

    public DatabaseServer server() {
        return server;
    }

    public Source source() {
        return source;
    }

    /** Makes a new database on the same server, which must not be H2. */
    public Database sibling() throws SQLException {
        String name = "d" + UUID.randomUUID().toString().replace("-", "");
        execute("CREATE DATABASE " + name);
        return new Database(server, source.withDatabase(name));
    }

    public void execute(String sql, Object... values) throws SQLException {
        try (Connection connection = source.connect();
                PreparedStatement statement = prepare(connection, sql, values)) {
            statement.execute();
        }
    }

    /** Returns the first column of a query's first row. */
    public long number(String sql, Object... values) throws SQLException {
        try (Connection connection = source.connect();
                PreparedStatement statement = prepare(connection, sql, values);
                ResultSet row = statement.executeQuery()) {
            row.next();
            return row.getLong(1);
        }
    }

    public void createCounter(String id) throws SQLException {
        execute("INSERT INTO counter VALUES (?, 0)", id);
    }

    public int total(String id) throws SQLException {
        return (int) number("SELECT total FROM counter WHERE id = ?", id);
    }

    /** Writes a name's row as a holder with this token would. */
    public void raiseFence(String name, long token) throws SQLException {
        execute("INSERT INTO cdilock_fence VALUES (LOWER(RAWTOHEX(HASH('SHA-256', 'cdilock/' || ?))), ?)", name, token);
    }

    public boolean isARowAwaited() throws SQLException {
        return number(server.waitersQuery()) > 0;
    }

    private static PreparedStatement prepare(Connection connection, String sql, Object... values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }
}
