package dev.cdilock.internal.fence;

import dev.cdilock.internal.fence.Claims.Claim;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The values that this node has just committed, which spare the next transaction under the same grant its read.
 *
 * <p>That is safe because the write still compares: if the row has such a value then, nobody has committed since before
 * the transaction joined. But the write must also fail on a snapshot that is older than the value. PostgreSQL's does, and
 * MySQL's does not, so this is for PostgreSQL alone.
 *
 * <p>A wrong value costs a rollback that nobody has earned. So one counts only if it is the last that its grant has drawn,
 * and is of the same table. A data source may lead each tenant to another database, which the driver knows, or to another
 * schema, which it does not. So the database must have only one schema. A proxy may hide even more, so
 * one failed write ends the predictions for its database.
 */
final class LastCommits {
    /** Names that share a slot displace each other, which costs only a read. */
    private static final int SLOTS = 1_024;

    private static final long COUNT_SCHEMAS_EVERY = TimeUnit.SECONDS.toNanos(1);

    private final AtomicReferenceArray<@Nullable Commit> commits = new AtomicReferenceArray<>(SLOTS);
    private final Map<String, Verdict> verdicts = new ConcurrentHashMap<>();

    private record Commit(String database, String key, long value) {}

    private record Verdict(boolean isDistrusted, long countedAt) {}

    /** Call it once the value is committed, with what {@link Statements#postgreSqlDatabase} said of its connection. */
    void add(String database, String key, long value) {
        commits.set(slotOf(key), new Commit(database, key, value));
    }

    /** Returns what a read would find unless a stranger has written, or nothing if that is not known for every row. */
    Optional<Statements.Reading> predict(List<Claim> claims, Statements statements) throws SQLException {
        String database = statements.postgreSqlDatabase();
        if (database == null) {
            return Optional.empty();
        }
        Map<String, Long> values = new HashMap<>();
        for (Claim claim : claims) {
            Commit last = commits.get(slotOf(claim.key));
            if (last == null
                    || last.value() + 1 != claim.hold.nextFenceValue(claim.name)
                    || !last.key().equals(claim.key)
                    || !last.database().equals(database)) {
                return Optional.empty();
            }
            values.put(claim.key, last.value());
        }
        return isTrusted(database, statements) ? Optional.of(new Statements.Reading(values)) : Optional.empty();
    }

    void distrust(String database) {
        verdicts.put(database, new Verdict(true, System.nanoTime()));
    }

    /** A database that has had several schemas is not asked again. */
    private boolean isTrusted(String database, Statements statements) throws SQLException {
        long now = System.nanoTime();
        Verdict known = verdicts.get(database);
        if (known == null || (!known.isDistrusted() && now - known.countedAt() > COUNT_SCHEMAS_EVERY)) {
            known = new Verdict(!statements.hasOneSchema(), now);
            known = verdicts.merge(database, known, (old, fresh) -> old.isDistrusted() ? old : fresh);
        }
        return !known.isDistrusted();
    }

    private static int slotOf(String key) {
        return Math.floorMod(key.hashCode(), SLOTS);
    }
}
