package dev.cdilock.internal.fence;

import dev.cdilock.internal.fence.Claims.Claim;
import dev.cdilock.internal.fence.Statements.Write;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * The compare-and-set of one transaction's rows, in their order. Neighbours that are all present, or all missing, share a batch.
 *
 * <p>Only the database's own word proves a write. Reading a value back does not: after a data loss under a clock that has
 * gone back, two holders can have the same token.
 */
record RowWriter(Statements statements, FenceDatabase database, Claims claims) {
    void write(List<Claim> rows) throws SQLException {
        int to = 0;
        for (int from = 0; from < rows.size(); from = to) {
            boolean areMissing = isMissing(rows.get(from));
            do {
                to++;
            } while (to < rows.size()
                    && isMissing(rows.get(to)) == areMissing
                    && fitsABatch(rows.get(to - 1))
                    && fitsABatch(rows.get(to)));
            if (to - from == 1) {
                writeAlone(rows.get(from));
            } else if (areMissing) {
                insertAll(rows.subList(from, to));
            } else {
                replaceAll(rows.subList(from, to));
            }
        }
    }

    private static boolean isMissing(Claim claim) {
        return claim.expected() == Statements.NO_ROW;
    }

    /** A batch of inserts cannot go on after a duplicate, which another transaction of the lease would cause. */
    private boolean fitsABatch(Claim claim) {
        return isMissing(claim) ? claims.isTheOnlyOne(claim) : database.countsBatches;
    }

    private static Write draw(Claim claim) {
        claim.hold.ensureValid();
        return new Write(claim.key, claim.expected(), claim.hold.drawFenceValue(claim.name));
    }

    /** A transaction of the same lease may have replaced the value, and then the write is tried again on that one's. */
    private void writeAlone(Claim claim) throws SQLException {
        Write write;
        do {
            write = draw(claim);
            if (compareAndSet(claim, write)) {
                claim.wrote(write.expected(), write.value());
                return;
            }
            claims.catchUp(claim, write.expected());
        } while (claim.expected() != write.expected());
        throw Failures.changed(claim);
    }

    /** A row that was read may have been pruned since. */
    private boolean compareAndSet(Claim claim, Write write) throws SQLException {
        if (write.expected() != Statements.NO_ROW && statements.replace(write.key(), write.expected(), write.value())) {
            return true;
        }
        if (!statements.insert(write.key(), write.value())) {
            return false;
        }
        requireAbove(statements.read(write.key()).floor(), claim, write);
        return true;
    }

    /** A row that a later holder wrote, and that has been pruned, is below the floor. */
    private static void requireAbove(long floor, Claim claim, Write inserted) {
        if (floor >= inserted.value()) {
            throw Failures.overtaken(claim, floor);
        }
    }

    private void insertAll(List<Claim> rows) throws SQLException {
        List<Write> writes = rows.stream().map(RowWriter::draw).toList();
        if (!statements.insertAll(writes)) {
            throw Failures.changed(rows.get(0));
        }
        long floor = statements.read(writes.get(0).key()).floor();
        for (int i = 0; i < rows.size(); i++) {
            requireAbove(floor, rows.get(i), writes.get(i));
            rows.get(i).wrote(Statements.NO_ROW, writes.get(i).value());
        }
    }

    private void replaceAll(List<Claim> rows) throws SQLException {
        List<Write> writes = rows.stream().map(RowWriter::draw).toList();
        int[] counts = statements.replaceAll(writes);
        for (int i = 0; i < rows.size(); i++) {
            if (counts[i] == 1) {
                rows.get(i).wrote(writes.get(i).expected(), writes.get(i).value());
            } else {
                // Another tenant's driver may be set otherwise than the one that was tried.
                if (counts[i] == Statement.SUCCESS_NO_INFO) {
                    database.countsBatches = false;
                }
                writeAfterAMiss(rows.get(i), writes.get(i).expected());
            }
        }
    }

    /** The batch has locked later rows, so a transaction that is doomed must not wait for this one: that could deadlock. */
    private void writeAfterAMiss(Claim claim, long missed) throws SQLException {
        claims.catchUp(claim, missed);
        long found = statements.read(claim.key).value(claim.key);
        if (claim.expected() == missed && found != missed && found != Statements.NO_ROW) {
            throw Failures.changed(claim);
        }
        writeAlone(claim);
    }
}
