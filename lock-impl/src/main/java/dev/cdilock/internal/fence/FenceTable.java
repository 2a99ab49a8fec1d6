package dev.cdilock.internal.fence;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import javax.sql.DataSource;

/**
 * The table {@code cdilock_fence}, on the connection of the thread's transaction.
 *
 * <p>Old rows may be deleted once the floor, which is one more row, is above their tokens. So a name that had no row is
 * held against the floor, after its new row is locked: by then any deletion of an older one has committed.
 */
final class FenceTable {
    private final Supplier<DataSource> dataSource;
    private final String prefix;
    private volatile boolean isKnownToEnlist;

    FenceTable(Supplier<DataSource> dataSource, String prefix) {
        this.dataSource = dataSource;
        this.prefix = prefix;
    }

    /** Raises and locks the rows, in the order given. If one is higher already, returns it, and must be rolled back. */
    Optional<NameToken> raise(List<NameToken> wanted, Duration maxWait) {
        long deadline = System.nanoTime() + maxWait.toNanos();
        NameToken first = wanted.get(0);
        try {
            Optional<NameToken> higher;
            try (Connection connection = dataSource.get().getConnection()) {
                if (connection.getAutoCommit()) {
                    throw Failures.notEnlisted();
                }
                higher = raise(new Statements(connection, deadline), wanted);
            }
            if (higher.isEmpty() && !isKnownToEnlist) {
                requireStillRaised(first, deadline);
            }
            return higher;
        } catch (SQLException e) {
            throw Failures.of(first.name(), e);
        }
    }

    private Optional<NameToken> raise(Statements statements, List<NameToken> wanted) throws SQLException {
        List<NameToken> perhapsNew = new ArrayList<>();
        for (NameToken each : wanted) {
            try {
                Statements.Row row = statements.raise(hash(each.name()), each.token());
                if (row.token() > each.token()) {
                    return Optional.of(new NameToken(each.name(), row.token()));
                }
                if (row.mayBeNew()) {
                    perhapsNew.add(each);
                }
            } catch (SQLException e) {
                throw Failures.of(each.name(), e);
            }
        }
        long floor = perhapsNew.isEmpty() ? 0 : statements.floor();
        return perhapsNew.stream()
                .filter(each -> each.token() < floor)
                .findFirst()
                .map(each -> new NameToken(each.name(), floor));
    }

    /** A pool outside JTA may have auto-commit off too. It rolls the raise back when the connection is closed. */
    private void requireStillRaised(NameToken raised, long deadline) throws SQLException {
        try (Connection connection = dataSource.get().getConnection()) {
            OptionalLong token = new Statements(connection, deadline).lock(hash(raised.name()));
            if (!token.equals(OptionalLong.of(raised.token()))) {
                throw Failures.notEnlisted();
            }
        }
        isKnownToEnlist = true;
    }

    /** No prefix has a slash, so no two pairs are spelled alike. */
    private String hash(String name) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest((prefix + "/" + name).getBytes(UTF_8));
            return HexFormat.of().formatHex(digest);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("The fence needs SHA-256, which this JVM lacks", e);
        }
    }
}
