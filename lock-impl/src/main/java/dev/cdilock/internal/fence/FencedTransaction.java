package dev.cdilock.internal.fence;

import dev.cdilock.LockLostException;
import dev.cdilock.internal.engine.Hold;
import dev.cdilock.internal.fence.Claims.Claim;
import dev.cdilock.internal.fence.Statements.Reading;
import dev.cdilock.internal.fence.Statements.Write;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
    private final LastCommits lastCommits;

    /** By name, so that all transactions replace their rows in one order. */
    private final SortedMap<String, Claim> rows = new TreeMap<>();

    private boolean ended;
    private volatile @Nullable String writtenTo;

    FencedTransaction(FenceDatabase database, Claims claims, LastCommits lastCommits) {
        this.lastCommits = lastCommits;
        this.database = database;
        this.claims = claims;
    }

    /** Reads the rows that it has not read yet. Returns whether what the transaction has loaded may be out of date. */
    boolean join(Hold hold, UnaryOperator<String> keys) {
        List<Claim> all = new ArrayList<>();
        List<Claim> unread = new ArrayList<>();
        for (String name : hold.names()) {
            Claim claim = claimOf(name);
            if (claim == null) {
                claim = new Claim(hold, name, keys.apply(name));
                add(claim);
                unread.add(claim);
            }
            all.add(claim);
        }
        if (!unread.isEmpty()) {
            read(unread);
        }
        boolean mayBeStale = false;
        for (Claim claim : all) {
            mayBeStale |= claim.takeNeedForRefresh();
        }
        return mayBeStale;
    }

    private synchronized @Nullable Claim claimOf(String name) {
        return rows.get(name);
    }

    private void read(List<Claim> unread) {
        Reading reading;
        try {
            reading = database.read(
                    unread.stream().map(claim -> claim.key).toList(),
                    statements -> lastCommits.predict(unread, statements));
        } catch (SQLException e) {
            throw Failures.of(Table.FENCE, unread.get(0).name, e);
        }
        for (Claim claim : unread) {
            long highest = Math.max(reading.value(claim.key), reading.floor());
            if (highest >= claim.hold.nextFenceValue(claim.name)) {
                throw overtaken(claim.hold, claim.name, highest);
            }
            claim.expect(reading.value(claim.key));
        }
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
        try {
            database.run(statements -> {
                writtenTo = statements.postgreSqlDatabase();
                return write(statements, unwritten);
            });
        } catch (SQLException e) {
            throw Failures.of(Table.FENCE, unwritten.get(0).name, e);
        }
        // A wait for a row may have outlasted a lease.
        unwritten.forEach(claim -> claim.hold.ensureValid());
        return unwritten.stream().mapToLong(Claim::written).min().orElseThrow();
    }

    private synchronized List<Claim> unwritten() {
        return rows.values().stream().filter(claim -> !claim.isWritten()).toList();
    }

    /** A transaction of the same lease may have replaced a value, and then the write is tried again on that one's. */
    private boolean write(Statements statements, List<Claim> unwritten) throws SQLException {
        Map<Write, Claim> writes = new LinkedHashMap<>();
        for (Claim claim : unwritten) {
            claim.hold.ensureValid();
            writes.put(new Write(claim.key, claim.expected(), claim.hold.drawFenceValue(claim.name)), claim);
        }
        Set<Write> refused = new HashSet<>(compareAndSet(statements, writes));
        List<Claim> left = new ArrayList<>();
        boolean hasCaughtUp = false;
        for (Map.Entry<Write, Claim> each : writes.entrySet()) {
            Write write = each.getKey();
            Claim claim = each.getValue();
            if (refused.contains(write)) {
                claims.catchUp(claim, write.expected());
                hasCaughtUp |= claim.expected() != write.expected();
                left.add(claim);
            } else {
                claim.wrote(write.expected(), write.value());
            }
        }
        if (!left.isEmpty() && !hasCaughtUp) {
            throw lose(left.get(0).hold, left.get(0).name, CHANGED);
        }
        return left.isEmpty() || write(statements, left);
    }

    /**
     * Returns the writes that were refused. A row that was read may have been pruned since, so one that cannot be replaced
     * is inserted. Any that a later holder wrote is then below the floor.
     */
    private static List<Write> compareAndSet(Statements statements, Map<Write, Claim> writes) throws SQLException {
        List<Write> present = new ArrayList<>();
        List<Write> missing = new ArrayList<>();
        writes.keySet().forEach(write -> (write.expected() == Statements.NO_ROW ? missing : present).add(write));
        missing.addAll(statements.replace(present));
        if (missing.isEmpty()) {
            return missing;
        }
        Reading after = statements.insert(missing);
        for (Write write : missing) {
            if (after.value(write.key()) == write.value() && after.floor() >= write.value()) {
                Claim claim = Objects.requireNonNull(writes.get(write));
                throw overtaken(claim.hold, claim.name, after.floor());
            }
        }
        return Statements.notIn(after, missing);
    }

    synchronized void end(boolean committed) {
        ended = true;
        String committedTo = committed ? writtenTo : null;
        for (Claim claim : rows.values()) {
            claims.remove(claim, committed);
            if (committedTo != null && claim.isWritten()) {
                lastCommits.add(committedTo, claim.key, claim.written());
            }
        }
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
