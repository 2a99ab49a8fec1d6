package dev.cdilock.internal.fence;

import dev.cdilock.LockLostException;
import dev.cdilock.internal.engine.Hold;
import dev.cdilock.internal.fence.Claims.Claim;
import java.sql.SQLException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows of one transaction. A timeout may end it on another thread at any moment, so no SQL runs under its monitor. */
final class FencedTransaction {
    private static final String LATER_TOKEN = "the fence in the database has seen a later token";
    private static final String CHANGED = "another holder has committed since this transaction read the fence in the"
            + " database; try again in a new transaction. At repeatable read, take the lock before the transaction"
            + " begins, or use read committed";

    private final FenceDatabase database;
    private final Claims claims;

    /** By name, so that all transactions write their rows in one order. */
    private final SortedMap<String, Claim> rows = new TreeMap<>();

    private boolean ended;

    FencedTransaction(FenceDatabase database, Claims claims) {
        this.database = database;
        this.claims = claims;
    }

    /** Reads the row, unless it has already. Returns whether what the transaction has loaded may be out of date. */
    boolean join(Hold hold, String name, UnaryOperator<String> keys) {
        Claim claim = claimOf(name);
        if (claim == null) {
            claim = new Claim(hold, name, keys.apply(name));
            add(claim);
            claim.expect(read(hold, name, claim.key));
        }
        return claim.takeNeedForRefresh();
    }

    private synchronized @Nullable Claim claimOf(String name) {
        return rows.get(name);
    }

    private long read(Hold hold, String name, String key) {
        Statements.Reading reading;
        try {
            reading = database.read(key);
        } catch (SQLException e) {
            throw Failures.of(Table.FENCE, name, e);
        }
        if (reading.highest() >= hold.nextFenceValue(name)) {
            throw overtaken(hold, name, reading.highest());
        }
        return reading.value();
    }

    private synchronized void add(Claim claim) {
        if (!ended) {
            rows.put(claim.name, claim);
            claims.add(claim);
        }
    }

    /** Changes each row that is still as it was read, or throws. Returns the least value written, or 0 for none. */
    long write() {
        List<Claim> unwritten = unwritten();
        if (unwritten.isEmpty()) {
            return 0;
        }
        long least;
        try {
            least = database.run(statements -> unwritten.stream()
                    .mapToLong(claim -> write(statements, claim))
                    .min()
                    .orElseThrow());
        } catch (SQLException e) {
            throw Failures.of(Table.FENCE, unwritten.get(0).name, e);
        }
        // A wait for a row may have outlasted a lease.
        unwritten.forEach(claim -> claim.hold.ensureValid());
        return least;
    }

    private synchronized List<Claim> unwritten() {
        return rows.values().stream().filter(claim -> !claim.isWritten()).toList();
    }

    private long write(Statements statements, Claim claim) {
        long expected;
        do {
            claim.hold.ensureValid();
            expected = claim.expected();
            long value = claim.hold.drawFenceValue(claim.name);
            if (compareAndSet(statements, claim, expected, value)) {
                claim.wrote(expected, value);
                return value;
            }
            claims.catchUp(claim, expected);
        } while (claim.expected() != expected);
        throw lose(claim.hold, claim.name, CHANGED);
    }

    /** A row that was read may have been pruned since. Any that a later holder wrote is then below the floor. */
    private static boolean compareAndSet(Statements statements, Claim claim, long expected, long value) {
        try {
            if (expected != Statements.NO_ROW && statements.replace(claim.key, expected, value)) {
                return true;
            }
            if (!statements.insert(claim.key, value)) {
                return false;
            }
            long floor = statements.read(claim.key).floor();
            if (floor >= value) {
                throw overtaken(claim.hold, claim.name, floor);
            }
            return true;
        } catch (SQLException e) {
            throw Failures.of(Table.FENCE, claim.name, e);
        }
    }

    synchronized void end(boolean committed) {
        ended = true;
        rows.values().forEach(claim -> claims.remove(claim, committed));
        rows.clear();
    }

    private static LockLostException overtaken(Hold hold, String name, long token) {
        if (hold.isValid()) {
            // The row may date from a clock that was ahead, and would then refuse every holder until Redis caught up.
            hold.raiseTokens(name, token);
        }
        return lose(hold, name, LATER_TOKEN);
    }

    private static LockLostException lose(Hold hold, String name, String why) {
        String reason = why + ". " + Fence.OPT_OUT;
        hold.lost(name, reason);
        return new LockLostException(name, reason);
    }
}
