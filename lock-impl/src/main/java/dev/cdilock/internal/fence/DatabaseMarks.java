package dev.cdilock.internal.fence;

import dev.cdilock.internal.engine.Hold;
import dev.cdilock.internal.store.Marks;
import dev.cdilock.internal.store.Tokens;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/**
 * Marks as rows of {@code cdilock_once}. Those of {@link #has} and {@link #put} are outside the thread's transaction,
 * and a {@link Row} is inside it. Of two transactions that mark one name, the primary key lets only one commit.
 *
 * <p>The node's clock or Redis's may be wrong. So a mark lasts from the later of the two, and has expired when both say so.
 */
public final class DatabaseMarks implements Marks {
    private final FenceDatabase database;
    private final Pruner pruner;
    private final Hold hold;
    private final UnaryOperator<String> keys;

    DatabaseMarks(FenceDatabase database, Pruner pruner, Hold hold, UnaryOperator<String> keys) {
        this.database = database;
        this.pruner = pruner;
        this.hold = hold;
        this.keys = keys;
    }

    /** A name's row as the thread's transaction has read it. */
    public final class Row {
        private final String name;
        private final String key;
        private final long expiresAt;

        private Row(String name, String key, long expiresAt) {
            this.name = name;
            this.key = key;
            this.expiresAt = expiresAt;
        }

        public boolean isMarked() {
            return expiresAt > earlierClock(name);
        }

        /** Returns false if another transaction has marked it since. It waits for one that is about to. */
        public boolean mark(Duration remember) {
            try {
                return database.run(statements -> mark(statements, remember));
            } catch (SQLException e) {
                throw Failures.of(Table.ONCE, name, e);
            }
        }

        /** A row that had expired may have been pruned since. */
        private boolean mark(Statements statements, Duration remember) throws SQLException {
            if (pruner.isDue()) {
                pruner.start(earlierClock(name));
            }
            long until = Math.max(System.currentTimeMillis(), redisClock(name)) + remember.toMillis();
            return (expiresAt != Statements.NO_ROW && statements.replace(key, expiresAt, until))
                    || statements.insert(key, until, forPeople(name));
        }
    }

    public Row read(String name) {
        String key = keys.apply(name);
        try {
            return new Row(name, key, database.read(List.of(key)).value(key));
        } catch (SQLException e) {
            throw Failures.of(Table.ONCE, name, e);
        }
    }

    @Override
    public boolean has(String name) {
        return aside(name, statements -> read(name, statements).isMarked());
    }

    @Override
    public void put(String name, Duration remember) {
        // A pool gives no connection to an interrupted thread.
        boolean interrupted = Thread.interrupted();
        try {
            var unused = aside(name, statements -> read(name, statements).mark(statements, remember));
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private Row read(String name, Statements statements) throws SQLException {
        String key = keys.apply(name);
        return new Row(name, key, statements.read(key).value(key));
    }

    private boolean aside(String name, FenceDatabase.Sql<Boolean> sql) {
        try {
            return database.runAside(sql);
        } catch (SQLException e) {
            throw Failures.of(Table.ONCE, name, e);
        }
    }

    private long earlierClock(String name) {
        return Math.min(System.currentTimeMillis(), redisClock(name));
    }

    /** A token is Redis's time at the grant. */
    private long redisClock(String name) {
        return TimeUnit.MICROSECONDS.toMillis(Tokens.baseOf(hold.fencingToken(name)));
    }

    /** Any database stores this, whatever its character set. */
    private static String forPeople(String name) {
        String plain = name.replaceAll("[^ -~]", "?");
        return plain.substring(0, Math.min(plain.length(), Table.LONGEST_NAME));
    }
}
