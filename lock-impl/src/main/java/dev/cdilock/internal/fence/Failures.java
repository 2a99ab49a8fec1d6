package dev.cdilock.internal.fence;

import dev.cdilock.LockUnavailableException;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Set;

/** What a caller is told when the fence cannot be raised. A driver's text is left out, as it may quote a password. */
final class Failures {
    private static final Set<String> NO_TABLE = Set.of("42P01", "42S02", "42S03", "42S04");
    private static final Set<String> TIMED_OUT = Set.of("57014", "55P03", "70100", "HYT00");

    private Failures() {}

    static RuntimeException of(String name, SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        if (NO_TABLE.contains(state)) {
            return new IllegalStateException(
                    "The fence's table is missing. Create it in the database that fenced code writes to:"
                            + " CREATE TABLE cdilock_fence (name_hash CHAR(64) PRIMARY KEY, token BIGINT NOT NULL);"
                            + " INSERT INTO cdilock_fence VALUES (REPEAT('0', 64), 0);",
                    failure);
        }
        String reason;
        if (failure instanceof SQLTimeoutException || TIMED_OUT.contains(state)) {
            reason = "the wait for its row in cdilock_fence is over; an earlier holder's transaction may still be open";
        } else if (state.startsWith("40")) {
            reason = "another transaction changed its row in cdilock_fence meanwhile; try again in a new transaction";
        } else {
            reason = "the database could not raise its row in cdilock_fence (SQL state " + state + ")";
        }
        return new LockUnavailableException(name, reason, failure);
    }

    static IllegalStateException notEnlisted() {
        return new IllegalStateException("The fence's data source gave a connection that is not part of the JTA"
                + " transaction, so the fence would not last until the commit. Name the JTA data source that fenced code"
                + " writes to, with @LockFence or cdilock.fence.data-source.");
    }

    static boolean isDuplicate(SQLException failure) {
        return String.valueOf(failure.getSQLState()).startsWith("23");
    }
}
