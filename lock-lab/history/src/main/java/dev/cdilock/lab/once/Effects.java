package dev.cdilock.lab.once;

import dev.cdilock.lab.history.journal.SharedLongs;
import dev.cdilock.lab.support.database.Postgres;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.IntStream;

/** Where messages take effect. Neither place refuses a duplicate, or loses anything when a node is killed. */
interface Effects extends AutoCloseable {
    /** Returns what a node needs to find it. */
    String address();

    /** Returns how often each message has taken effect. */
    long[] count(int messages) throws SQLException;

    @Override
    void close() throws IOException;

    /** Rows of a table that has no key. */
    final class Rows implements Effects {
        private final Postgres server = new Postgres();

        Rows() throws IOException {
            try (Connection connection = DriverManager.getConnection(address());
                    Statement sql = connection.createStatement()) {
                sql.execute("CREATE TABLE effect (message INT NOT NULL)");
            } catch (SQLException e) {
                server.close();
                throw new IOException("Could not create the table of effects", e);
            }
        }

        @Override
        public String address() {
            return server.url();
        }

        @Override
        public long[] count(int messages) throws SQLException {
            long[] counts = new long[messages];
            try (Connection connection = DriverManager.getConnection(address());
                    Statement sql = connection.createStatement();
                    ResultSet rows = sql.executeQuery("SELECT message FROM effect")) {
                while (rows.next()) {
                    counts[rows.getInt(1)]++;
                }
            }
            return counts;
        }

        @Override
        public void close() throws IOException {
            server.close();
        }
    }

    /** Counters in a memory-mapped file. */
    record Counters(Path file) implements Effects {
        @Override
        public String address() {
            return file.toString();
        }

        @Override
        public long[] count(int messages) {
            return IntStream.range(0, messages)
                    .mapToLong(new SharedLongs(file)::get)
                    .toArray();
        }

        @Override
        public void close() {}
    }
}
