package dev.cdilock.internal.fence;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.engine.Hold;
import dev.cdilock.internal.engine.Options;
import dev.cdilock.internal.jta.Participant;
import dev.cdilock.internal.jta.Transactions;
import dev.cdilock.internal.store.Tokens;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.sql.DataSource;

/**
 * One application's fence.
 *
 * <p>A transaction reads a name's row when it joins the lease, and is refused if a later holder has written it. Just
 * before its commit it replaces the value that it read with a greater one, and rolls back if that value is gone. Every
 * commit changes the row, so of two transactions that overlap only the first commits, whatever Redis does. A row is locked
 * only during the commit, so a holder that hangs in its body blocks nobody.
 *
 * <p>The read is needed even after this node's own commit. JTA may report a commit that broke off as done, and the
 * database may finish it only after the next transaction has read the old data.
 */
public final class Fence implements AutoCloseable {
    /** Ends every failure that the fence causes. */
    public static final String OPT_OUT = "If the lock guards no database, give it guardsDatabase = false,"
            + " or set cdilock.guards-database=false for all.";

    /** For how long a row is kept. */
    private static final long KEPT = Tokens.of(TimeUnit.DAYS.toMicros(7), 0);

    private final Transactions transactions;
    private final FenceDatabase database;
    private final String prefix;
    private final Runnable refresh;
    private final Pruner pruner;
    private final FenceDatabase marks;
    private final Pruner marksPruner;
    private final Claims claims = new Claims();

    /** The check that each open transaction runs last, by the transaction's key. */
    private final Map<Object, Check> lastChecks = new ConcurrentHashMap<>();

    /** @param refresh brings up to date what the thread's transaction has read */
    public Fence(
            Transactions transactions,
            OwnTransactions own,
            Supplier<DataSource> dataSource,
            LockSettings settings,
            Runnable refresh) {
        this.transactions = transactions;
        this.refresh = refresh;
        prefix = settings.prefix();
        // JDBC counts whole seconds, and 0 is no limit.
        int waitSeconds = (int) Math.max(1, settings.maxWait().plusMillis(999).toSeconds());
        database = new FenceDatabase(Table.FENCE, dataSource, transactions, own, waitSeconds);
        marks = new FenceDatabase(Table.ONCE, dataSource, transactions, own, waitSeconds);
        marksPruner = new Pruner(marks, settings.grace());
        pruner = new Pruner(database, settings.grace());
    }

    /** Returns the options, or throws an {@link IllegalArgumentException} if their lease would have no token. */
    public static Options requireExclusive(Options options) {
        if (!options.exclusive()) {
            throw new IllegalArgumentException(
                    "fenced admits one holder at a time, so it cannot be shared or have permits: drop one");
        }
        return options;
    }

    /** Adds the fix to what a fenced body has thrown, if the fence is its likely cause. */
    public static void explain(Exception failure) {
        Failures.explain(failure);
    }

    /** Makes and tries the table, and throws if that can never work. Without a connection, the first use does it. */
    public void tryDatabase() {
        database.tryAtStart();
    }

    /** Like {@link #tryDatabase}, for the table of marks. */
    public void tryMarks() {
        marks.tryAtStart();
    }

    /** Returns the marks in this fence's database, for the names of an exclusive lease. */
    public DatabaseMarks marksFor(Hold hold) {
        return new DatabaseMarks(marks, marksPruner, hold, this::keyOf);
    }

    /** Fences the thread's transaction, which the hold must have joined. If it throws, that must not commit. */
    public void join(Hold hold) {
        // One that can only roll back needs no fence, and a server may refuse it a connection.
        Object key = transactions.currentKey();
        if (key == null) {
            return;
        }
        Check last = lastChecks.get(key);
        FencedTransaction transaction = last != null ? last.transaction : new FencedTransaction(database, claims);
        checkLast(key, transaction);
        boolean mayBeStale = transaction.join(hold, this::keyOf);
        // Even a transaction that has only just begun may have a persistence context from before it.
        if (mayBeStale) {
            refresh.run();
        }
    }

    /** Moves the write behind what the transaction has been given to do at its commit so far, such as a flush. */
    public void writeLast() {
        Object key = transactions.currentKey();
        Check last = key == null ? null : lastChecks.get(key);
        if (last != null) {
            checkLast(last.key, last.transaction);
        }
    }

    /** Tells whether the thread's transaction is the fence's own, which no lease must join. */
    public boolean isInOwnTransaction() {
        return database.isInOwnTransaction() || marks.isInOwnTransaction();
    }

    @Override
    public void close() {
        pruner.stop();
        marksPruner.stop();
    }

    /** If this throws, the transaction must not commit. */
    private void checkLast(Object key, FencedTransaction transaction) {
        Check check = new Check(key, transaction);
        lastChecks.put(key, check);
        if (!transactions.join(check)) {
            check.transactionEnded(false);
        }
    }

    /** No prefix has a slash, so no two pairs are spelled alike. */
    private String keyOf(String name) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest((prefix + "/" + name).getBytes(UTF_8));
            return HexFormat.of().formatHex(digest);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("The fence needs SHA-256, which this JVM lacks", e);
        }
    }

    /** JTA cannot move a callback, so a later one takes over from an earlier. */
    private final class Check implements Participant {
        private final Object key;
        private final FencedTransaction transaction;

        Check(Object key, FencedTransaction transaction) {
            this.key = key;
            this.transaction = transaction;
        }

        @Override
        public void transactionJoined() {}

        @Override
        public void beforeCommit() {
            Check last = lastChecks.get(key);
            if (last == null) {
                throw new IllegalStateException("The fence could not follow this transaction, so it rolls back");
            }
            if (equals(last)) {
                long written = transaction.write();
                if (written > KEPT && pruner.isDue()) {
                    // Either clock may be ahead, and a floor that is too high would refuse valid holders.
                    pruner.start(Math.min(written, Tokens.at(Instant.now())) - KEPT);
                }
            }
        }

        @Override
        public void transactionEnded(boolean committed) {
            lastChecks.remove(key);
            transaction.end(committed);
        }
    }
}
