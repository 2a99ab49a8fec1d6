package dev.cdilock.bench;

import dev.cdilock.LockRequest;
import dev.cdilock.Locks;
import dev.cdilock.internal.block.BlockLocks;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.UUID;
import org.h2.tools.Server;
import org.jspecify.annotations.Nullable;

/** A locked transaction that updates one row, by default and with {@code guardsDatabase(false)}. It creates its tables and drops them again. */
final class FencedLedger implements AutoCloseable {
    /** An environment variable keeps the password out of the process list and the report. */
    static final String URL_VARIABLE = "BENCH_JDBC_URL";

    enum Fencing {
        NONE,
        KNOWN_NAME,
        NEW_NAME
    }

    private @Nullable Server h2;
    private final PooledTransactions transactions;
    private final GuardedNode guarded;
    private long calls;

    interface Work {
        void run(LockRequest request) throws SQLException;
    }

    /** With no URL given, it starts an H2 server. */
    FencedLedger(int port, @Nullable String given) throws SQLException {
        String url = given != null ? given : startH2();
        transactions = new PooledTransactions(url);
        // This fails in a database that has a fence already, which must not be dropped at the end.
        execute("CREATE TABLE cdilock_fence (name_hash CHAR(64) PRIMARY KEY, token BIGINT NOT NULL)");
        execute("INSERT INTO cdilock_fence VALUES (REPEAT('0', 64), 0)");
        execute("CREATE TABLE cdilock_bench (id INT PRIMARY KEY, total BIGINT NOT NULL)");
        execute("INSERT INTO cdilock_bench VALUES (1, 0)");
        guarded = new GuardedNode(port, transactions);
    }

    @Override
    public void close() throws SQLException {
        guarded.close();
        execute("DROP TABLE cdilock_fence");
        execute("DROP TABLE cdilock_bench");
        transactions.close();
        if (h2 != null) {
            h2.stop();
        }
    }

    void transaction(Fencing fencing) throws SQLException {
        inTransaction(
                "account:" + (fencing == Fencing.NEW_NAME ? ++calls : 0),
                request -> request.guardsDatabase(fencing != Fencing.NONE).run(lease -> updateARow()));
    }

    void inTransaction(String name, Work work) throws SQLException {
        transactions.inTransaction(connection -> work.run(guarded.locks.named(name)));
    }

    void updateARow() throws SQLException {
        execute("UPDATE cdilock_bench SET total = total + 1 WHERE id = 1");
    }

    /** Makes the table of marks, which is left behind. */
    void prepareMarks() {
        guarded.fence.tryMarks();
    }

    /** Returns the same node's locks, as an application without JTA has them. */
    Locks locksWithNoDatabase() {
        return BlockLocks.outsideCdi(guarded.node.engine());
    }

    private void execute(String sql) throws SQLException {
        try (Connection connection = transactions.dataSource().getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.executeUpdate();
        }
    }

    /** Its password is random, since an H2 login can run code. */
    private String startH2() throws SQLException {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        String database = "mem:fence;USER=bench;PASSWORD=" + UUID.randomUUID();
        DriverManager.getConnection("jdbc:h2:" + database + ";DB_CLOSE_DELAY=-1")
                .close();
        Server server = Server.createTcpServer("-tcpPort", "0").start();
        h2 = server;
        return "jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/" + database;
    }
}
