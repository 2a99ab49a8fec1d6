package dev.cdilock.internal.fence;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.call.LockedCall;
import dev.cdilock.internal.call.Work;
import dev.cdilock.internal.engine.Options;
import dev.cdilock.internal.jta.Transactions;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * One application's fence. It knows which fenced bodies each thread is in, so that a transaction which begins inside
 * them is fenced too.
 *
 * <p>A transaction raises a name's row before it reads, and keeps the row locked until it ends. So a holder that stalls
 * before the raise finds a higher token and is refused, and one that stalls after it makes its successor wait.
 */
public final class Fence {
    private static final System.Logger LOG = System.getLogger(Fence.class.getName());

    private final Transactions transactions;
    private final HeldRows rows;
    private final Set<String> warned = ConcurrentHashMap.newKeySet();

    @SuppressWarnings("ThreadLocalUsage") // Applications may share this class, and must not see each other's calls.
    private final ThreadLocal<FencedCall> innermost = new ThreadLocal<>();

    /** @param raiseTokens has Redis give a name only tokens above the given one from now on */
    public Fence(
            Transactions transactions,
            Supplier<DataSource> dataSource,
            LockSettings settings,
            ObjLongConsumer<String> raiseTokens) {
        this.transactions = transactions;
        rows = new HeldRows(
                transactions, new FenceTable(dataSource, settings.prefix()), settings.maxWait(), raiseTokens);
    }

    /** Returns the options, or throws an {@link IllegalArgumentException} if their lease would have no token. */
    public static Options requireExclusive(Options options) {
        if (!options.exclusive()) {
            throw new IllegalArgumentException(
                    "fenced admits one holder at a time, so it cannot be shared or have permits: drop one");
        }
        return options;
    }

    /**
     * Runs the body of a fenced call.
     *
     * @param who names the method or block for a warning
     */
    public <X extends Exception> @Nullable Object aroundBody(LockedCall call, Work<X> body, Supplier<String> who)
            throws X {
        FencedCall outer = innermost.get();
        FencedCall fenced = new FencedCall(call, outer, transactions, rows);
        Object result;
        try {
            innermost.set(fenced);
            result = fenced.aroundBody(body);
        } finally {
            if (outer == null) {
                innermost.remove();
            } else {
                innermost.set(outer);
            }
        }
        if (!fenced.sawTransaction()) {
            warnOfNoTransaction(who.get());
        }
        return result;
    }

    /** Runs a method for which the container may just have begun a transaction. */
    public <X extends Exception> @Nullable Object aroundTransactional(Work<X> method) throws X {
        FencedCall fenced = innermost.get();
        return fenced == null ? method.run() : fenced.aroundTransactional(method);
    }

    private void warnOfNoTransaction(String who) {
        if (warned.add(who)) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    who
                            + " is fenced, but saw no transaction, so the fence guarded nothing. Write to the database under"
                            + " @Transactional or in an EJB, or call joinTransaction() on the lease after begin().");
        }
    }
}
