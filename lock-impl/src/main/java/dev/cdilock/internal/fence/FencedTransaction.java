package dev.cdilock.internal.fence;

import dev.cdilock.internal.engine.Hold;
import dev.cdilock.internal.fence.Claims.Claim;
import dev.cdilock.internal.fence.Statements.Reading;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows of one transaction. A timeout may end it on another thread at any moment, so no SQL runs under its monitor. */
final class FencedTransaction {
    private final FenceDatabase database;
    private final Claims claims;

    /** By name, so that all transactions write their rows in one order. */
    private final SortedMap<String, Claim> rows = new TreeMap<>();

    private boolean ended;

    FencedTransaction(FenceDatabase database, Claims claims) {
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
            reading = database.read(unread.stream().map(claim -> claim.key).toList());
        } catch (SQLException e) {
            throw Failures.of(Table.FENCE, unread.get(0).name, e);
        }
        for (Claim claim : unread) {
            long highest = Math.max(reading.value(claim.key), reading.floor());
            if (highest >= claim.hold.nextFenceValue(claim.name)) {
                throw Failures.overtaken(claim, highest);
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
                new RowWriter(statements, database, claims).write(unwritten);
                return true;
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

    synchronized void end(boolean committed) {
        ended = true;
        rows.values().forEach(claim -> claims.remove(claim, committed));
        rows.clear();
    }
}
