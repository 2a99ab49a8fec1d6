package dev.cdilock.internal.database;

import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** What a server's data source does: each transaction has one connection, which commits with it. */
public final class JtaConnections {
    private final TransactionManager manager = com.arjuna.ats.jta.TransactionManager.transactionManager();
    private final Map<Transaction, Enlisted> enlisted = new ConcurrentHashMap<>();
    private final Callable<Connection> connect;

    public JtaConnections(Callable<Connection> connect) {
        this.connect = connect;
    }

    public Connection get() throws Exception {
        if (manager.getTransaction() == null) {
            return connect.call();
        }
        Connection shared = current().connection;
        return proxy(Connection.class, (handle, method, arguments) -> {
            try {
                return method.getName().equals("close") ? null : method.invoke(shared, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }

    /** Runs the action when the thread's transaction is past every check, just before the database commits it. */
    public void atCommit(Action action) throws Exception {
        current().atCommit = action;
    }

    /** Makes the thread's commit break off as if its connection had. Returns what lets the database finish it. */
    public Action leaveCommitInDoubt() throws Exception {
        Enlisted inDoubt = current();
        inDoubt.isInDoubt = true;
        return () -> inDoubt.finish(inDoubt.connection::commit);
    }

    public static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(JtaConnections.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private Enlisted current() throws Exception {
        Transaction transaction = manager.getTransaction();
        Enlisted known = enlisted.get(transaction);
        if (known == null) {
            known = new Enlisted(transaction, connect.call());
            known.connection.setAutoCommit(false);
            transaction.enlistResource(known);
            enlisted.put(transaction, known);
        }
        return known;
    }

    private final class Enlisted implements XAResource {
        private final Transaction transaction;
        private final Connection connection;
        private volatile Action atCommit = () -> {};
        private volatile boolean isInDoubt;

        Enlisted(Transaction transaction, Connection connection) {
            this.transaction = transaction;
            this.connection = connection;
        }

        @Override
        public void commit(Xid id, boolean onePhase) throws XAException {
            if (isInDoubt) {
                throw new XAException(XAException.XAER_RMFAIL);
            }
            finish(() -> {
                try {
                    atCommit.run();
                } catch (Exception e) {
                    // Derby closes no connection that is in a transaction.
                    connection.rollback();
                    throw e;
                }
                connection.commit();
            });
        }

        @Override
        public void rollback(Xid id) throws XAException {
            finish(connection::rollback);
        }

        private void finish(Action how) throws XAException {
            enlisted.remove(transaction);
            try (connection) {
                how.run();
            } catch (Exception e) {
                XAException rolledBack = new XAException(XAException.XA_RBROLLBACK);
                rolledBack.initCause(e);
                throw rolledBack;
            }
        }

        @Override
        public void start(Xid id, int flags) {}

        @Override
        public void end(Xid id, int flags) {}

        @Override
        public int prepare(Xid id) {
            return XA_OK;
        }

        @Override
        public void forget(Xid id) {}

        @Override
        public Xid[] recover(int flags) {
            return new Xid[0];
        }

        @Override
        public boolean isSameRM(XAResource other) {
            return equals(other);
        }

        @Override
        public int getTransactionTimeout() {
            return 0;
        }

        @Override
        public boolean setTransactionTimeout(int seconds) {
            return false;
        }
    }
}
