package dev.cdilock.lab.containers.harness;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** One H2 database that all nodes share. Its table has no version or fence column, so only the lock guards a row. */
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
