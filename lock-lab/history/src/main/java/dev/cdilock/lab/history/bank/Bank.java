package dev.cdilock.lab.history.bank;

import dev.cdilock.lab.history.journal.Names;
import dev.cdilock.lab.history.journal.Write;
import dev.cdilock.lab.support.database.Postgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The checker's side of the database: a throw-away server, its tables, and the deposits that were committed. */
public final class Bank implements AutoCloseable {
    /** The environment variable that takes the URL to a client. It has a password, so it is no argument. */
    public static final String URL_VARIABLE = "HISTORY_DATABASE_URL";

    private final Postgres server = new Postgres();

    public Bank() throws IOException {
        try (Connection connection = DriverManager.getConnection(url());
                Statement sql = connection.createStatement()) {
            sql.execute("CREATE TABLE account (name TEXT PRIMARY KEY, balance BIGINT NOT NULL)");
            sql.execute("CREATE TABLE deposit (id BIGSERIAL PRIMARY KEY, name TEXT, token BIGINT, balance BIGINT)");
            for (String name : Names.ACCOUNT) {
                sql.execute("INSERT INTO account VALUES ('" + name + "', 0)");
            }
        } catch (SQLException e) {
            server.close();
            throw new IOException("Could not create the checker's tables", e);
        }
    }

    public String url() {
        return server.url();
    }

    /** Returns each account's deposits in the order of their commits. No key is the name of a lock. */
    public Map<String, List<Write>> deposits() {
        Map<String, List<Write>> deposits = new TreeMap<>();
        try (Connection connection = DriverManager.getConnection(url());
                Statement sql = connection.createStatement();
                ResultSet rows = sql.executeQuery("SELECT name, token, balance FROM deposit ORDER BY id")) {
            while (rows.next()) {
                deposits.computeIfAbsent(rows.getString(1) + " in the database", first -> new ArrayList<>())
                        .add(new Write(rows.getLong(2), rows.getLong(3)));
            }
        } catch (SQLException e) {
            throw new IllegalStateException("Could not read the deposits", e);
        }
        return deposits;
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
