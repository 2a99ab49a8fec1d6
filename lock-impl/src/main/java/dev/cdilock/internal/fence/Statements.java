package dev.cdilock.internal.fence;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/**
 * The fence's SQL on one connection, under one deadline.
 *
 * <p>Above read committed, every query here locks what it reads. On MariaDB a plain one would fix the transaction's
 * snapshot, perhaps before it has waited for the row of another name.
 */
final class Statements {
    private static final String FLOOR = "0".repeat(64);
    private static final String UPDATE = "UPDATE cdilock_fence SET token = ? WHERE name_hash = ? AND token <= ?";
    private static final String INSERT = "INSERT INTO cdilock_fence (name_hash, token) VALUES (?, ?)";
    private static final String SELECT = "SELECT token FROM cdilock_fence WHERE name_hash = ?";

    /** What MariaDB counts for an insert that changed an existing row. */
    private static final int UPDATED_INSTEAD = 2;

    private final Connection connection;
    private final Dialect dialect;
    private final long deadline;

    /** A row after a raise. Unless its token is higher than was asked for, this transaction has it locked. */
    record Row(long token, boolean mayBeNew) {}

    Statements(Connection connection, long deadline) throws SQLException {
        this.connection = connection;
        this.deadline = deadline;
        dialect = Dialect.of(connection);
    }

    Row raise(String hash, long token) throws SQLException {
        return dialect == Dialect.MARIADB ? insertOrUpdate(hash, token) : updateOrInsert(hash, token);
    }

    /** An update that found no row would lock the gap around it, and first inserts of two names would deadlock. */
    private Row insertOrUpdate(String hash, long token) throws SQLException {
        return insert(hash, token) == UPDATED_INSTEAD
                ? new Row(token, false)
                : new Row(lock(hash).orElseThrow(Statements::changedMeanwhile), true);
    }

    private Row updateOrInsert(String hash, long token) throws SQLException {
        if (update(hash, token)) {
            return new Row(token, false);
        }
        // The second update is for a first insert that has lost a race.
        if (insert(hash, token) == 1 || update(hash, token)) {
            return new Row(token, true);
        }
        long found = lock(hash).orElseThrow(Statements::changedMeanwhile);
        if (found <= token) {
            throw changedMeanwhile();
        }
        return new Row(found, false);
    }

    OptionalLong lock(String hash) throws SQLException {
        return select(hash, " FOR UPDATE");
    }

    long floor() throws SQLException {
        boolean hasSnapshot = connection.getTransactionIsolation() != Connection.TRANSACTION_READ_COMMITTED;
        return select(FLOOR, hasSnapshot ? dialect.latest : "").orElse(0);
    }

    private boolean update(String hash, long token) throws SQLException {
        try (PreparedStatement update = connection.prepareStatement(UPDATE)) {
            limit(update);
            update.setLong(1, token);
            update.setString(2, hash);
            update.setLong(3, token);
            return update.executeUpdate() == 1;
        }
    }

    private int insert(String hash, long token) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement(INSERT + dialect.onDuplicate)) {
            limit(insert);
            insert.setString(1, hash);
            insert.setLong(2, token);
            return insert.executeUpdate();
        } catch (SQLException e) {
            if (dialect.onDuplicate.isEmpty() && Failures.isDuplicate(e)) {
                return 0;
            }
            throw e;
        }
    }

    private OptionalLong select(String hash, String locking) throws SQLException {
        try (PreparedStatement select = connection.prepareStatement(SELECT + locking)) {
            limit(select);
            select.setString(1, hash);
            try (ResultSet row = select.executeQuery()) {
                return row.next() ? OptionalLong.of(row.getLong(1)) : OptionalLong.empty();
            }
        }
    }

    /** JDBC counts whole seconds, and 0 is no limit. */
    private void limit(PreparedStatement statement) throws SQLException {
        // H2's would stay on the pooled connection, and not end a wait for a row. Its LOCK_TIMEOUT does that.
        if (dialect != Dialect.H2) {
            long millisLeft = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
            statement.setQueryTimeout((int) Math.max(1, (millisLeft + 999) / 1_000));
        }
    }

    private static SQLException changedMeanwhile() {
        return new SQLTransactionRollbackException("The row changed while it was being raised", "40001");
    }
}
