package dev.cdilock.lab.support.database;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;

/** An in-memory Derby in this JVM. Its readers wait for writers, as SQL Server's do. */
public final class Derby implements DatabaseServer {
    private final String url = "jdbc:derby:memory:" + UUID.randomUUID();

    public Derby() throws SQLException {
        System.setProperty("derby.stream.error.file", "target/derby.log");
        DriverManager.getConnection(url + ";create=true").close();
    }

    @Override
    public String url() {
        return url;
    }

    @Override
    public String waitersQuery() {
        return "SELECT COUNT(*) FROM SYSCS_DIAG.LOCK_TABLE WHERE state = 'WAIT'";
    }

    @Override
    public void close() throws SQLException {
        try {
            DriverManager.getConnection(url + ";drop=true").close();
        } catch (SQLException e) {
            // Derby reports a drop that worked as a failure.
            if (!e.getSQLState().equals("08006")) {
                throw e;
            }
        }
    }
}
