package dev.cdilock.internal.fence;

import dev.cdilock.LockLostException;
import dev.cdilock.internal.engine.Hold;
import dev.cdilock.internal.jta.Participant;
import dev.cdilock.internal.jta.Transactions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjLongConsumer;

/**
 * The rows that this node's open transactions have raised.
 *
 * <p>A transaction does not raise a row that its own thread holds already under the same token. The one that holds it
 * may be suspended around this one, which would then wait for ever. It relies on that one instead, and does not commit
 * once that one is known to have ended.
 */
final class HeldRows {
    private final Transactions transactions;
    private final FenceTable table;
    private final Duration defaultMaxWait;
    private final ObjLongConsumer<String> raiseTokens;
    private final Map<Row, Claim> held = new ConcurrentHashMap<>();

    private record Row(Thread thread, NameToken raisedTo) {}

    HeldRows(
            Transactions transactions, FenceTable table, Duration defaultMaxWait, ObjLongConsumer<String> raiseTokens) {
        this.transactions = transactions;
        this.table = table;
        this.defaultMaxWait = defaultMaxWait;
        this.raiseTokens = raiseTokens;
    }

    /** Raises the hold's rows in the thread's transaction, or throws. {@code onEnd} runs when that has ended. */
    void raise(Hold hold, Runnable onEnd) {
        Claim claim = new Claim(onEnd);
        transactions.join(claim);
        List<NameToken> missing = new ArrayList<>();
        for (String name : hold.names()) {
            NameToken wanted = new NameToken(name, hold.fencingToken(name));
            Claim earlier = held.get(new Row(Thread.currentThread(), wanted));
            if (earlier == null) {
                missing.add(wanted);
            } else {
                claim.reliesOn.put(name, earlier);
            }
        }
        if (!missing.isEmpty()) {
            Duration maxWait = Objects.requireNonNullElse(hold.options().maxWait(), defaultMaxWait);
            table.raise(missing, maxWait).ifPresent(higher -> refuse(hold, higher));
            claim.own(missing);
        }
    }

    private void refuse(Hold hold, NameToken higher) {
        if (hold.isValid()) {
            // The row may date from a clock that was ahead, and would then refuse every holder until Redis caught up.
            raiseTokens.accept(higher.name(), higher.token());
        }
        String reason = "the fence in the database has seen a later token";
        hold.lose(higher.name(), reason);
        throw new LockLostException(higher.name(), reason);
    }

    /** One hold's rows in one transaction. */
    private final class Claim implements Participant {
        private final Map<String, Claim> reliesOn = new ConcurrentHashMap<>();
        private final Runnable onEnd;
        private List<Row> owned = List.of();
        private volatile boolean ended;

        Claim(Runnable onEnd) {
            this.onEnd = onEnd;
        }

        /** A timeout may end the transaction on another thread at any moment. */
        synchronized void own(List<NameToken> raised) {
            if (!ended) {
                owned = raised.stream()
                        .map(each -> new Row(Thread.currentThread(), each))
                        .toList();
                owned.forEach(row -> held.put(row, this));
            }
        }

        @Override
        public void transactionJoined() {}

        @Override
        public void ensureValid() {
            reliesOn.forEach((name, earlier) -> {
                if (earlier.ended) {
                    throw new LockLostException(name, "the outer transaction that held its fence has ended");
                }
            });
        }

        @Override
        public synchronized void transactionEnded(boolean committed) {
            ended = true;
            owned.forEach(row -> held.remove(row, this));
            onEnd.run();
        }
    }
}
