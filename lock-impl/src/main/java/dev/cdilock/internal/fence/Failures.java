package dev.cdilock.internal.fence;

import dev.cdilock.LockLostException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.internal.fence.Claims.Claim;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a caller is told when the fence fails. A driver's text is left out, as it may quote a password. */
final class Failures {
    /** How Payara, WildFly and Quarkus refuse a transaction a second data source that is not XA. */
    private static final Pattern SECOND_RESOURCE =
            Pattern.compile("already has 1 non-XA|Could not enlist in transaction|Failed to enlist");

    private static final String SECOND_DATABASE = "The lock's fence had brought its own database into this transaction,"
            + " which may be why the server refuses another. To guard that one, name it with @LockFence or"
            + " cdilock.fence.data-source; to use both, make them XA data sources. " + Fence.OPT_OUT;

    private static final String LATER_TOKEN = "the fence in the database has seen a later token";
    private static final String CHANGED = "another holder has committed since this transaction read the fence in the"
            + " database; try again in a new transaction. At repeatable read, take the lock before the transaction"
            + " begins, or use read committed";

    private static final int MOST_CAUSES = 20;

    private Failures() {}

    /** Adds the fix to a failure of the application's own statement that the fence has caused. */
    static void explain(Throwable failure) {
        if (Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                        .limit(MOST_CAUSES)
                        .anyMatch(cause -> SECOND_RESOURCE
                                .matcher(String.valueOf(cause.getMessage()))
                                .find())
                && Stream.of(failure.getSuppressed()).noneMatch(note -> SECOND_DATABASE.equals(note.getMessage()))) {
            failure.addSuppressed(new IllegalStateException(SECOND_DATABASE));
        }
    }

    static RuntimeException of(Table table, String name, SQLException failure) {
        return lasting(table, failure)
                .orElseGet(() -> new LockUnavailableException(name, passing(table, failure), failure));
    }

    /** Returns the error for a set-up that will never work. */
    static Optional<RuntimeException> lasting(Table table, SQLException failure) {
        String problem = switch (Cause.of(failure)) {
            case NO_TABLE, NO_RIGHT ->
                "The database's user may not create or use the table " + table + ". Have its owner run: "
                        + table.create(Dialect.OTHER)
                        + "; GRANT SELECT, INSERT, UPDATE, DELETE ON " + table + " TO <user>;";
            case READ_ONLY ->
                "The database or the transaction is read-only, but a lock that guards it writes to the table " + table
                        + ". For a reader, take the lock as shared.";
            case WRONG_TABLE ->
                "The database refuses the statements for the table " + table + " (SQL state "
                        + failure.getSQLState() + "). The table must be as this makes it: "
                        + table.create(Dialect.OTHER) + ";";
            default -> null;
        };
        return Optional.ofNullable(problem).map(text -> new IllegalStateException(text + " " + Fence.OPT_OUT, failure));
    }

    private static String passing(Table table, SQLException failure) {
        String reason = switch (Cause.of(failure)) {
            case TIMED_OUT -> "the wait for its row in " + table + " is over; an earlier holder is stuck in its commit";
            case CHANGED ->
                "another transaction changed its row in " + table + " meanwhile; try again in a new"
                        + " transaction. At repeatable read, take the lock before the transaction begins, or"
                        + " use read committed";
            default ->
                "the database could not read or write its row in " + table + " (SQL state " + failure.getSQLState()
                        + ")";
        };
        return reason + ". " + Fence.OPT_OUT;
    }

    /** Loses the lease of a claim whose row, or the floor, has this later token. */
    static LockLostException overtaken(Claim claim, long token) {
        if (claim.hold.isValid()) {
            // The row may date from a clock that was ahead, and would then refuse every holder until Redis caught up.
            claim.hold.raiseTokens(claim.name, token);
        }
        return lose(claim, LATER_TOKEN);
    }

    /** Loses the lease of a claim whose row a stranger has written. */
    static LockLostException changed(Claim claim) {
        return lose(claim, CHANGED);
    }

    private static LockLostException lose(Claim claim, String why) {
        String reason = why + ". " + Fence.OPT_OUT;
        claim.hold.lost(claim.name, reason);
        return new LockLostException(claim.name, reason);
    }

    static IllegalStateException notEnlisted() {
        return new IllegalStateException("The fence's data source gave a connection that is not part of the JTA"
                + " transaction, so the fence would not commit with the work. Name the JTA data source that locked code"
                + " writes to, with @LockFence or cdilock.fence.data-source. " + Fence.OPT_OUT);
    }
}
