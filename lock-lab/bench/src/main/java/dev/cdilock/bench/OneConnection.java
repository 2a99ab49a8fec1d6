package dev.cdilock.bench;

import dev.cdilock.internal.fence.OwnTransactions;
import dev.cdilock.internal.jta.Participant;
import dev.cdilock.internal.jta.Transactions;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Transactions on one connection and one thread. It stands in for a server's manager and pool, whose cost is left out. */
final class OneConnection implements Transactions, OwnTransactions {
    private final String url;
    private final Thread thread = Thread.currentThread();
    private final Connection connection;
    private final List<Participant> participants = new ArrayList<>();
    private @Nullable Object key;

    OneConnection(String url, Connection connection) throws SQLException {
        this.url = url;
        this.connection = connection;
        connection.setAutoCommit(false);
    }

    DataSource dataSource() {
        Connection lent = proxy(
                Connection.class,
                (proxy, method, arguments) ->
                        method.getName().equals("close") ? null : method.invoke(connection, arguments));
        return proxy(
                DataSource.class,
                (proxy, method, arguments) -> currentKey() != null ? lent : DriverManager.getConnection(url));
    }

    void begin() {
        key = new Object();
    }

    void commit() throws SQLException {
        participants.forEach(Participant::beforeCommit);
        connection.commit();
        participants.forEach(participant -> participant.transactionEnded(true));
        participants.clear();
        key = null;
    }

    /** The fence tries its table before the first transaction, so there is never one to suspend. */
    @Override
    public void withNone(Runnable work) {
        work.run();
    }

    /** The fence's only transaction of its own is one that it rolls back. */
    @Override
    public void withNew(Runnable work) {
        begin();
        work.run();
        key = null;
        try {
            connection.rollback();
        } catch (SQLException e) {
            throw new IllegalStateException("The database failed a rollback", e);
        }
    }

    @Override
    public boolean join(Participant participant) {
        participant.transactionJoined();
        return participants.add(participant);
    }

    @Override
    public @Nullable Object currentKey() {
        return thread.equals(Thread.currentThread()) ? key : null;
    }

    @Override
    public boolean rollBack() {
        throw new UnsupportedOperationException("Only a leader's task needs this");
    }

    @Override
    public void preventCommit() {
        if (!participants.isEmpty()) {
            throw new IllegalStateException("A transaction of the benchmark lost its lock or its fence");
        }
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(OneConnection.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
