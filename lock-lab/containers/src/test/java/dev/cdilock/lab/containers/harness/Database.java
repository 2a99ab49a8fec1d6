package dev.cdilock.lab.containers.harness;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** One H2 database that all nodes share. A counter has no version, so only the lock and its fence guard it. */
public final class Database implements AutoCloseable {
    static final String USER = "lab";

    private final String password = UUID.randomUUID().toString();
    private final Connection connection;
    private final org.h2.tools.Server server;

    Database() throws SQLException {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        connection = DriverManager.getConnection("jdbc:h2:mem:ledger", USER, password);
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE counter (id VARCHAR PRIMARY KEY, total INT NOT NULL)");
            statement.execute("CREATE TABLE cdilock_fence (name_hash CHAR(64) PRIMARY KEY, token BIGINT NOT NULL)");
            statement.execute("SET DEFAULT_LOCK_TIMEOUT 60000");
        }
        server = org.h2.tools.Server.createTcpServer("-tcpPort", "0").start();
    }

    public void createCounter(String id) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO counter VALUES (?, 0)")) {
            insert.setString(1, id);
            insert.executeUpdate();
        }
    }

    public int total(String id) throws SQLException {
        try (PreparedStatement select = connection.prepareStatement("SELECT total FROM counter WHERE id = ?")) {
            select.setString(1, id);
            try (ResultSet row = select.executeQuery()) {
                row.next();
                return row.getInt(1);
            }
        }
    }

    /** Writes a name's row as a holder with this token would. */
    public void raiseFence(String name, long token) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement(
                "INSERT INTO cdilock_fence VALUES (LOWER(RAWTOHEX(HASH('SHA-256', 'cdilock/' || ?))), ?)")) {
            insert.setString(1, name);
            insert.setLong(2, token);
            insert.executeUpdate();
        }
    }

    /** An insert that waits for another tries again and again, and shows no blocker. */
    public boolean isARowAwaited() throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet waiters =
                        statement.executeQuery("SELECT 1 FROM information_schema.sessions WHERE blocker_id IS NOT NULL"
                                + " OR (executing_statement LIKE 'INSERT INTO cdilock_fence%'"
                                + " AND executing_statement_start < CURRENT_TIMESTAMP - INTERVAL '0.1' SECOND)")) {
            return waiters.next();
        }
    }

    String url() {
        return "jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/mem:ledger";
    }

    String password() {
        return password;
    }

    @Override
    public void close() throws SQLException {
        server.stop();
        connection.close();
    }
}
