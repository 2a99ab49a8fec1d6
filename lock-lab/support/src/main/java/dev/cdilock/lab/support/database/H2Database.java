package dev.cdilock.lab.support.database;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** An in-memory H2 in this JVM. */
public final class H2Database implements DatabaseServer {
    /** An insert that waits for another tries again and again, and shows no blocker. */
    public static final String WAITERS = "SELECT COUNT(*) FROM information_schema.sessions WHERE blocker_id IS NOT NULL"
            + " OR (executing_statement LIKE 'INSERT INTO cdilock_fence%'"
            + " AND executing_statement_start < CURRENT_TIMESTAMP - INTERVAL '0.1' SECOND)";

    private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
    private final Connection keepsItOpen = DriverManager.getConnection(url);

    public H2Database() throws SQLException {
        shortenWaits(false);
    }

    @Override
    public String url() {
        return url;
    }

    @Override
    public String waitersQuery() {
        return WAITERS;
    }

    @Override
    public void shortenWaits(boolean shortened) throws SQLException {
        try (Statement statement = keepsItOpen.createStatement()) {
            statement.execute("SET DEFAULT_LOCK_TIMEOUT " + (shortened ? 200 : 20_000));
        }
    }

    @Override
    public void close() throws SQLException {
        keepsItOpen.close();
    }
}
