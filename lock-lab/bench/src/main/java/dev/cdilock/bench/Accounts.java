package dev.cdilock.bench;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** A transaction that reads a row of PostgreSQL and updates it, in a table of the trial's own. */
final class Accounts implements Work {
    private static final int ROWS = 10_000;

    private final String table = "account_" + UUID.randomUUID().toString().replace('-', '_');
    private final Load load;
    private final Nodes nodes;

    Accounts(Load load, Nodes nodes) {
        this.load = load;
        this.nodes = nodes;
        execute("CREATE TABLE " + table + " (id INT PRIMARY KEY, balance BIGINT NOT NULL)");
        execute("INSERT INTO " + table + " SELECT generate_series(0, " + ROWS + "), 0");
    }

    @Override
    public Runnable forThread(int thread) {
        PooledTransactions database = nodes.database(thread % load.nodes());
        String select = selectOne() + (nodes.subject() == Subject.LIMIT ? " FOR UPDATE" : "");
        String update = "UPDATE " + table + " SET balance = ? WHERE id = ?";
        int id = load.itemOf(thread);
        return () -> database.inTransaction(connection -> {
            long balance = number(connection, select, id);
            try (PreparedStatement statement = connection.prepareStatement(update)) {
                statement.setLong(1, balance + 1);
                statement.setInt(2, id);
                statement.executeUpdate();
            }
        });
    }

    /** Returns a read of a row that nobody locks, through the first node's pool. */
    Runnable unrelatedQuery() {
        PooledTransactions database = nodes.database(0);
        String select = selectOne();
        return () -> database.autoCommitting(connection -> number(connection, select, ROWS));
    }

    private String selectOne() {
        return "SELECT balance FROM " + table + " WHERE id = ?";
    }

    @Override
    public OptionalLong total() {
        AtomicLong sum = new AtomicLong();
        String query = "SELECT SUM(balance) FROM " + table + " WHERE id >= ?";
        nodes.database(0).autoCommitting(connection -> sum.set(number(connection, query, 0)));
        return OptionalLong.of(sum.get());
    }

    private static long number(Connection connection, String query, int id) throws SQLException {
        try (PreparedStatement select = connection.prepareStatement(query)) {
            select.setInt(1, id);
            try (ResultSet row = select.executeQuery()) {
                row.next();
                return row.getLong(1);
            }
        }
    }

    private void execute(String sql) {
        nodes.database(0).autoCommitting(connection -> {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        });
    }

    @Override
    public void close() {
        execute("DROP TABLE " + table);
    }
}
