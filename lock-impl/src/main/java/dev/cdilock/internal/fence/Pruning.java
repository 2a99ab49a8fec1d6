package dev.cdilock.internal.fence;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * One pass that deletes the rows below a floor. The fence's floor is stored first, since it then stands in for them.
 *
 * <p>Keys are hashes, so equal ranges of them have about equally many rows, and no database needs a {@code LIMIT}. Each
 * batch borrows a connection of its own, and never waits for one row while it has another locked.
 */
final class Pruning {
    private static final int BATCH = 200;
    private static final int MOST_RANGES = 1 << 24;

    private final FenceDatabase database;
    private final long floor;
    private final BooleanSupplier isStopped;
    private boolean canSkipLockedRows = true;

    Pruning(FenceDatabase database, long floor, BooleanSupplier isStopped) {
        this.database = database;
        this.floor = floor;
        this.isStopped = isStopped;
    }

    void run() throws SQLException {
        long old = countOldRows();
        if (old == 0 || (database.table.hasFloor && !database.autoCommitting(this::raiseFloor))) {
            return;
        }
        long ranges = Math.min(old / BATCH + 1, MOST_RANGES);
        for (long range = 0; range < ranges && !isStopped.getAsBoolean(); range++) {
            String from = startOf(range, ranges);
            String to = range + 1 == ranges ? "g" : startOf(range + 1, ranges);
            List<String> keys = database.autoCommitting(statements -> oldKeys(statements, from, to));
            for (int i = 0; i < keys.size(); i += 2 * BATCH) {
                delete(keys.subList(i, Math.min(i + 2 * BATCH, keys.size())));
            }
        }
    }

    private static String startOf(long range, long ranges) {
        return "%06x".formatted(range * MOST_RANGES / ranges);
    }

    private long countOldRows() throws SQLException {
        return database.autoCommitting(statements -> {
            try (PreparedStatement count =
                    statements.prepareUnlimited("SELECT COUNT(*)" + database.table.oldRows() + " AND name_hash <> ?")) {
                count.setLong(1, floor);
                count.setString(2, Statements.FLOOR);
                try (ResultSet row = count.executeQuery()) {
                    return row.next() ? row.getLong(1) : 0;
                }
            }
        });
    }

    /** Returns false if another node has just raised it, and so is pruning. */
    private boolean raiseFloor(Statements statements) throws SQLException {
        long before = statements.read(Statements.FLOOR).floor();
        return before == Statements.NO_ROW
                ? statements.insert(Statements.FLOOR, floor)
                : before >= floor || statements.replace(Statements.FLOOR, before, floor);
    }

    private List<String> oldKeys(Statements statements, String from, String to) throws SQLException {
        try (PreparedStatement select = statements.prepare(
                "SELECT name_hash" + database.table.oldRows() + " AND name_hash >= ? AND name_hash < ?")) {
            List<String> keys = keysFound(bind(select, List.of(from, to)));
            keys.remove(Statements.FLOOR);
            return keys;
        }
    }

    private void delete(List<String> keys) throws SQLException {
        if (canSkipLockedRows) {
            try {
                deleteThoseNotLocked(keys);
                return;
            } catch (SQLException e) {
                Cause cause = Cause.of(e);
                if (cause == Cause.CHANGED) {
                    return;
                }
                canSkipLockedRows = false;
            }
        }
        for (String key : keys) {
            try {
                if (!isStopped.getAsBoolean()) {
                    database.autoCommitting(statements -> delete(statements, List.of(key)));
                }
            } catch (SQLException e) {
                if (Cause.of(e) != Cause.TIMED_OUT && Cause.of(e) != Cause.CHANGED) {
                    throw e;
                }
            }
        }
    }

    /** A row that is locked is being written, and so is about to be new. */
    private void deleteThoseNotLocked(List<String> keys) throws SQLException {
        try (Connection connection = database.connect()) {
            boolean autoCommit = connection.getAutoCommit();
            connection.setAutoCommit(false);
            Statements statements = new Statements(database.table, connection, 1);
            try (PreparedStatement lock =
                    statements.prepare("SELECT name_hash" + oldAmong(keys) + " FOR UPDATE SKIP LOCKED")) {
                List<String> locked = keysFound(bind(lock, keys));
                if (!locked.isEmpty()) {
                    delete(statements, locked);
                }
                connection.commit();
            } catch (SQLException | RuntimeException e) {
                connection.rollback();
                throw e;
            } finally {
                connection.setAutoCommit(autoCommit);
            }
        }
    }

    /** Row by row, since for a list of keys a database may choose to scan the table, and lock what it passes. */
    private boolean delete(Statements statements, List<String> keys) throws SQLException {
        try (PreparedStatement delete =
                statements.prepare("DELETE" + database.table.oldRows() + " AND name_hash = ?")) {
            for (String key : keys) {
                bind(delete, List.of(key)).addBatch();
            }
            delete.executeBatch();
            return true;
        }
    }

    private String oldAmong(List<String> keys) {
        return database.table.oldRows() + " AND name_hash IN ("
                + String.join(", ", Collections.nCopies(keys.size(), "?")) + ")";
    }

    private PreparedStatement bind(PreparedStatement statement, List<String> keys) throws SQLException {
        statement.setLong(1, floor);
        for (int i = 0; i < keys.size(); i++) {
            statement.setString(i + 2, keys.get(i));
        }
        return statement;
    }

    private static List<String> keysFound(PreparedStatement query) throws SQLException {
        List<String> keys = new ArrayList<>();
        try (ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                keys.add(rows.getString(1));
            }
        }
        return keys;
    }
}
