package dev.cdilock.lab.history.bank;

import dev.cdilock.internal.fence.OwnTransactions;
import dev.cdilock.internal.jta.Participant;
import dev.cdilock.internal.jta.Transactions;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a server's JTA, which would take a client too long to start. It serves one thread, on one connection.
 */
final class JdbcTransactions implements Transactions, OwnTransactions {
    private final String url;
    private final Connection connection;
    private final Runnable stall;
    private volatile @Nullable Open open;

    interface Work {
        void run(Connection connection) throws SQLException;
    }

    private static final class Open {
        final Thread thread = Thread.currentThread();
        final List<Participant> participants = new ArrayList<>();
        boolean isDoomed;
    }

    /** {@code stall} runs where no check of the lease can help: before the fence is read, before it is written, and before the commit. */
    JdbcTransactions(String url, Runnable stall) throws SQLException {
        this.url = url;
        this.stall = stall;
        connection = DriverManager.getConnection(url);
        connection.setAutoCommit(false);
    }

    void inTransaction(Work work) throws SQLException {
        Open transaction = new Open();
        open = transaction;
        boolean committed = false;
        try {
            work.run(connection);
            transaction.participants.forEach(Participant::beforeCommit);
            if (transaction.isDoomed) {
                throw new IllegalStateException("The lock doomed a transaction, and its call did not throw");
            }
            stall.run();
            connection.commit();
            committed = true;
        } finally {
            open = null;
            connection.rollback();
            for (Participant participant : transaction.participants) {
                participant.transactionEnded(committed);
            }
        }
    }

    /** Gives handles on the transaction's connection, which closing a handle leaves open. Outside one, it connects. */
    DataSource dataSource() {
        Connection handle = proxy(Connection.class, (self, method, arguments) -> {
            try {
                return method.getName().equals("close") ? null : method.invoke(connection, arguments);
            } catch (InvocationTargetException e) {
                throw Objects.requireNonNull(e.getCause());
            }
        });
        return proxy(DataSource.class, (self, method, arguments) -> {
            if (ofThisThread() == null) {
                return DriverManager.getConnection(url);
            }
            stall.run();
            return handle;
        });
    }

    /** The fence tries its table before the first deposit, so there is never a transaction to suspend. */
    @Override
    public void withNone(Runnable work) {
        work.run();
    }

    @Override
    public void withNew(Runnable work) {
        open = new Open();
        try {
            work.run();
            connection.rollback();
        } catch (SQLException e) {
            throw new IllegalStateException("The database failed a rollback", e);
        } finally {
            open = null;
        }
    }

    @Override
    public boolean join(Participant participant) {
        Open transaction = ofThisThread();
        if (transaction != null) {
            participant.transactionJoined();
            transaction.participants.add(participant);
        }
        return transaction != null;
    }

    @Override
    public @Nullable Object currentKey() {
        Open transaction = ofThisThread();
        return transaction == null || transaction.isDoomed ? null : transaction;
    }

    @Override
    public boolean rollBack() {
        // No transaction outlives inTransaction, so a leader's task can leave none open.
        return false;
    }

    @Override
    public void preventCommit() {
        Open transaction = ofThisThread();
        if (transaction != null) {
            transaction.isDoomed = true;
        }
    }

    private @Nullable Open ofThisThread() {
        Open transaction = open;
        return transaction != null && transaction.thread.equals(Thread.currentThread()) ? transaction : null;
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(
                Proxy.newProxyInstance(JdbcTransactions.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
