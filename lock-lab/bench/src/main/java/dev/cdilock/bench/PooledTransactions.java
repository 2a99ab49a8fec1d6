package dev.cdilock.bench;

import com.zaxxer.hikari.HikariDataSource;
import dev.cdilock.internal.fence.OwnTransactions;
import dev.cdilock.internal.jta.Participant;
import dev.cdilock.internal.jta.Transactions;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** One node's transactions, on HikariCP's default pool of 10. It stands in for a server's manager, whose cost is left out. */
final class PooledTransactions implements Transactions, OwnTransactions, AutoCloseable {
    private final HikariDataSource pool = new HikariDataSource();

    @SuppressWarnings("ThreadLocalUsage") // each node has its own
    private final ThreadLocal<@Nullable Transaction> current = new ThreadLocal<>();

    private volatile Consumer<Runnable> interceptor = Runnable::run;

    interface Sql {
        void run(Connection connection) throws SQLException;
    }

    private static final class Transaction {
        final List<Participant> participants = new ArrayList<>();
        final Connection lent;
        boolean mayCommit = true;

        Transaction(Connection connection) {
            lent = proxy(Connection.class, (proxy, method, arguments) -> {
                try {
                    return method.getName().equals("close") ? null : method.invoke(connection, arguments);
                } catch (InvocationTargetException e) {
                    throw e.getCause();
                }
            });
        }
    }

    PooledTransactions(String url) {
        pool.setJdbcUrl(url);
    }

    /** Gives the connection of the thread's transaction, or else one from the pool. */
    DataSource dataSource() {
        return proxy(DataSource.class, (proxy, method, arguments) -> {
            Transaction transaction = current.get();
            return transaction != null ? transaction.lent : pool.getConnection();
        });
    }

    /** Puts the work of each transaction through this, as a container's interceptor would. */
    void interceptWith(Consumer<Runnable> around) {
        interceptor = around;
    }

    /** Runs statements that commit by themselves. */
    void autoCommitting(Sql sql) {
        try (Connection connection = pool.getConnection()) {
            sql.run(connection);
        } catch (SQLException e) {
            throw failed(e);
        }
    }

    void inTransaction(Sql sql) {
        if (!transact(connection -> interceptor.accept(() -> run(sql, connection)))) {
            throw new IllegalStateException("A transaction of the benchmark lost its lock or its fence");
        }
    }

    /** Returns whether it has committed. */
    private boolean transact(Sql sql) {
        List<Participant> participants = List.of();
        boolean committed = false;
        try (Connection connection = pool.getConnection()) {
            connection.setAutoCommit(false);
            Transaction transaction = new Transaction(connection);
            participants = transaction.participants;
            current.set(transaction);
            sql.run(connection);
            if (transaction.mayCommit) {
                participants.forEach(Participant::beforeCommit);
                connection.commit();
                committed = true;
            }
        } catch (SQLException e) {
            throw failed(e);
        } finally {
            current.remove();
            for (Participant participant : participants) {
                participant.transactionEnded(committed);
            }
        }
        return committed;
    }

    private static void run(Sql sql, Connection connection) {
        try {
            sql.run(connection);
        } catch (SQLException e) {
            throw failed(e);
        }
    }

    private static IllegalStateException failed(SQLException e) {
        return new IllegalStateException("The database failed a statement of the benchmark", e);
    }

    /** The fence tries its table before the first transaction, so there is never one to suspend. */
    @Override
    public void withNone(Runnable work) {
        work.run();
    }

    @Override
    public void withNew(Runnable work) {
        boolean unused = transact(connection -> work.run());
    }

    @Override
    public boolean join(Participant participant) {
        Transaction transaction = current.get();
        if (transaction != null) {
            participant.transactionJoined();
            transaction.participants.add(participant);
        }
        return transaction != null;
    }

    @Override
    public @Nullable Object currentKey() {
        return current.get();
    }

    @Override
    public boolean rollBack() {
        throw new UnsupportedOperationException("Only a leader's task needs this");
    }

    @Override
    public void preventCommit() {
        Transaction transaction = current.get();
        if (transaction != null) {
            transaction.mayCommit = false;
        }
    }

    @Override
    public void close() {
        pool.close();
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(
                Proxy.newProxyInstance(PooledTransactions.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
