package dev.cdilock.internal.fence;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The SQL for single rows of one {@link Table}, on one connection. No query here locks what it reads. */
final class Statements {
    /** The key of the row below whose value all others may have been pruned. */
    static final String FLOOR = "0".repeat(64);

    /** Stands for the value of a row that is not there. */
    static final long NO_ROW = -1;

    private final Table table;
    private final Connection connection;
    private final Dialect dialect;
    private final int waitSeconds;

    /** A name's row and the floor, as one query saw them. */
    record Reading(long value, long floor) {
        long highest() {
            return Math.max(value, floor);
        }
    }

    /** @param waitSeconds how long a statement may wait for another transaction's row */
    Statements(Table table, Connection connection, int waitSeconds) throws SQLException {
        this.table = table;
        this.connection = connection;
        this.waitSeconds = waitSeconds;
        dialect = Dialect.of(connection);
    }

    Reading read(String key) throws SQLException {
        return read(table.select, key);
    }

    /** Like {@link #read}, but a transaction that finds no table can go on. It is still one round trip. */
    Reading readFromATableThatMayBeMissing(String key) throws SQLException {
        if (dialect != Dialect.POSTGRESQL) {
            return read(key);
        }
        try {
            return read("SAVEPOINT cdilock; " + table.select + "; RELEASE SAVEPOINT cdilock", key);
        } catch (SQLException e) {
            if (Cause.of(e) == Cause.NO_TABLE) {
                execute("ROLLBACK TO SAVEPOINT cdilock; RELEASE SAVEPOINT cdilock");
            }
            throw e;
        }
    }

    private Reading read(String query, String key) throws SQLException {
        try (PreparedStatement select = prepare(query)) {
            select.setString(1, key);
            select.setString(2, FLOOR);
            if (!select.execute()) {
                // Past the savepoint's result.
                select.getMoreResults();
            }
            long value = NO_ROW;
            long floor = NO_ROW;
            try (ResultSet rows = select.getResultSet()) {
                while (rows.next()) {
                    if (rows.getString(1).equals(FLOOR)) {
                        floor = rows.getLong(2);
                    } else {
                        value = rows.getLong(2);
                    }
                }
            }
            return new Reading(value, floor);
        }
    }

    /** Returns false unless the row had the expected value. */
    boolean replace(String key, long expected, long value) throws SQLException {
        try (PreparedStatement update = prepare(table.update)) {
            update.setLong(1, value);
            update.setString(2, key);
            update.setLong(3, expected);
            return update.executeUpdate() == 1;
        }
    }

    /** Returns false if the row is there. */
    boolean insert(String key, long value) throws SQLException {
        return insert(key, value, "");
    }

    /** Only {@link Table#ONCE} stores the name. */
    boolean insert(String key, long value, String name) throws SQLException {
        try (PreparedStatement insert =
                prepare(dialect == Dialect.POSTGRESQL ? table.insert + " ON CONFLICT DO NOTHING" : table.insert)) {
            insert.setString(1, key);
            insert.setLong(2, value);
            if (table == Table.ONCE) {
                insert.setString(3, name);
            }
            return insert.executeUpdate() == 1;
        } catch (SQLException e) {
            if (Cause.of(e) == Cause.DUPLICATE) {
                return false;
            }
            throw e;
        }
    }

    void createTable() throws SQLException {
        execute(table.create(dialect));
    }

    PreparedStatement prepareUnlimited(String sql) throws SQLException {
        return connection.prepareStatement(sql);
    }

    /** Returns a statement whose wait for a row ends. */
    PreparedStatement prepare(String sql) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        // H2's would stay on the pooled connection, and not end a wait for a row. Its LOCK_TIMEOUT does that.
        if (dialect != Dialect.H2) {
            statement.setQueryTimeout(waitSeconds);
        }
        return statement;
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
