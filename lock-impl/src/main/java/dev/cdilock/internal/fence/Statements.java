package dev.cdilock.internal.fence;

import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** The SQL for given rows of one {@link Table}, on one connection. No query here locks what it reads. */
final class Statements {
    /** The key of the row below whose value all others may have been pruned. */
    static final String FLOOR = "0".repeat(64);

    /** Stands for the value of a row that is not there. */
    static final long NO_ROW = -1;

    /** A database parses a longer union with a deeper stack. */
    private static final int MOST_KEYS_IN_A_QUERY = 100;

    private static final String SAVE = "SAVEPOINT cdilock; ";
    private static final String RELEASE = "; RELEASE SAVEPOINT cdilock";
    private static final String UNDO = "ROLLBACK TO SAVEPOINT cdilock" + RELEASE;

    private final Table table;
    private final Connection connection;
    private final Dialect dialect;
    private final int waitSeconds;

    /** Some rows and the floor. */
    record Reading(Map<String, Long> values) {
        long value(String key) {
            return values.getOrDefault(key, NO_ROW);
        }

        long floor() {
            return value(FLOOR);
        }
    }

    /** A new value for a row, which must have the expected one. */
    record Write(String key, long expected, long value) {}

    /** @param waitSeconds how long a statement may wait for another transaction's row */
    Statements(Table table, Connection connection, int waitSeconds) throws SQLException {
        this.table = table;
        this.connection = connection;
        this.waitSeconds = waitSeconds;
        dialect = Dialect.of(connection);
    }

    Reading read(String key) throws SQLException {
        return read(List.of(key));
    }

    Reading read(List<String> keys) throws SQLException {
        return read("", keys, "");
    }

    /** Like {@link #read}, but a transaction that finds no table can go on. It takes no more round trips. */
    Reading readFromATableThatMayBeMissing(List<String> keys) throws SQLException {
        if (dialect != Dialect.POSTGRESQL) {
            return read(keys);
        }
        try {
            return read(SAVE, keys, RELEASE);
        } catch (SQLException e) {
            if (Cause.of(e) == Cause.NO_TABLE) {
                execute(UNDO);
            }
            throw e;
        }
    }

    /** Each query reads the floor, since a row that it misses may have been pruned just before. */
    private Reading read(String before, List<String> keys, String after) throws SQLException {
        Map<String, Long> values = new HashMap<>();
        for (int from = 0; from < keys.size(); from += MOST_KEYS_IN_A_QUERY) {
            List<String> some = new ArrayList<>(keys.subList(from, Math.min(from + MOST_KEYS_IN_A_QUERY, keys.size())));
            if (table.hasFloor) {
                some.add(FLOOR);
            }
            try (PreparedStatement select = prepare(before + table.select(some.size()) + after)) {
                for (int i = 0; i < some.size(); i++) {
                    select.setString(i + 1, some.get(i));
                }
                try (ResultSet rows = rowsOf(select)) {
                    while (rows.next()) {
                        values.put(rows.getString(1), rows.getLong(2));
                    }
                }
            }
        }
        return new Reading(values);
    }

    private static ResultSet rowsOf(PreparedStatement query) throws SQLException {
        if (!query.execute()) {
            // Past the savepoint's result.
            query.getMoreResults();
        }
        return query.getResultSet();
    }

    /** Returns false unless the row had the expected value. */
    boolean replace(String key, long expected, long value) throws SQLException {
        try (PreparedStatement update = prepare(table.update)) {
            return bindToUpdate(update, new Write(key, expected, value)).executeUpdate() == 1;
        }
    }

    /** Replaces the rows in one batch, and returns how many each write has changed. A driver may be set not to say. */
    int[] replaceAll(List<Write> writes) throws SQLException {
        try (PreparedStatement update = prepare(table.update)) {
            for (Write write : writes) {
                bindToUpdate(update, write).addBatch();
            }
            return executeBatch(update);
        }
    }

    private static PreparedStatement bindToUpdate(PreparedStatement update, Write write) throws SQLException {
        update.setLong(1, write.value());
        update.setString(2, write.key());
        update.setLong(3, write.expected());
        return update;
    }

    /** Returns false if the row is there. */
    boolean insert(String key, long value) throws SQLException {
        return insert(key, value, "");
    }

    /** The name is stored only if the table has one. */
    boolean insert(String key, long value, String name) throws SQLException {
        try (PreparedStatement insert =
                prepare(dialect == Dialect.POSTGRESQL ? table.insert + " ON CONFLICT DO NOTHING" : table.insert)) {
            insert.setString(1, key);
            insert.setLong(2, value);
            if (table.hasName) {
                insert.setString(3, name);
            }
            return insert.executeUpdate() == 1;
        } catch (SQLException e) {
            requireDuplicate(e);
            return false;
        }
    }

    /** Inserts the rows in one batch. It returns false if one is there, and the transaction must then roll back. */
    boolean insertAll(List<Write> writes) throws SQLException {
        try (PreparedStatement insert = prepare(table.insert)) {
            for (Write write : writes) {
                insert.setString(1, write.key());
                insert.setLong(2, write.value());
                insert.addBatch();
            }
            executeBatch(insert);
            return true;
        } catch (SQLException e) {
            requireDuplicate(e);
            return false;
        }
    }

    private static void requireDuplicate(SQLException failure) throws SQLException {
        if (Cause.of(failure) != Cause.DUPLICATE) {
            throw failure;
        }
    }

    /** Some drivers give a batch's failure a state of its own, and the statement's behind it. */
    private static int[] executeBatch(PreparedStatement batch) throws SQLException {
        try {
            return batch.executeBatch();
        } catch (BatchUpdateException e) {
            throw Objects.requireNonNullElse(e.getNextException(), e);
        }
    }

    boolean hasTable() throws SQLException {
        try {
            read(FLOOR);
            return true;
        } catch (SQLException e) {
            if (Cause.of(e) != Cause.NO_TABLE) {
                throw e;
            }
            return false;
        }
    }

    /** Makes the table, which no other session sees before it is whole. It throws if the table is there. */
    void createTable() throws SQLException {
        if (dialect != Dialect.H2) {
            execute(table.create(dialect));
            return;
        }
        String draft = table + "_" + UUID.randomUUID().toString().replace("-", "");
        execute(table.createAs(draft, dialect));
        try {
            execute("ALTER TABLE " + draft + " RENAME TO " + table);
        } finally {
            execute("DROP TABLE IF EXISTS " + draft);
        }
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
