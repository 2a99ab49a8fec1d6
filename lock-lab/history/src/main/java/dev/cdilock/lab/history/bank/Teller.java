package dev.cdilock.lab.history.bank;

import dev.cdilock.Lease;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.Locks;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.call.Fences;
import dev.cdilock.internal.call.TransactionRule;
import dev.cdilock.internal.engine.Engine;
import dev.cdilock.internal.fence.Fence;
import dev.cdilock.internal.node.Node;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** A client's side of the database: a node with the fence wired as a container wires it. One thread makes deposits. */
public final class Teller {
    /** Longer than the short lease. */
    private static final long LONGEST_STALL_NANOS = 900_000_000;

    private final JdbcTransactions transactions;
    private final TransactionRule rule;
    private final Node node;
    private final Locks locks;
    private final SplittableRandom random;

    public Teller(Object redisClient, LockSettings settings, String url, SplittableRandom random) throws SQLException {
        this.random = random;
        transactions = new JdbcTransactions(url, () -> {
            if (random.nextInt(16) == 0) {
                LockSupport.parkNanos(random.nextLong(LONGEST_STALL_NANOS));
            }
        });
        node = Node.start(() -> redisClient, settings, List.of());
        Engine engine = node.engine();
        Fence fence = new Fence(transactions, transactions, transactions::dataSource, settings, () -> {});
        fence.tryDatabase();
        rule = new TransactionRule(engine, transactions, Fences.of(fence), () -> null);
        locks = new BlockLocks(engine, rule);
    }

    public void close() {
        node.close();
    }

    public Locks locks() {
        return locks;
    }

    /** Takes the lock inside a transaction, as an EJB does, or around two, as a method that calls other beans does. */
    public void deposit(String account, LockRequest request, Consumer<Lease> work) {
        try {
            if (random.nextBoolean()) {
                transactions.inTransaction(
                        connection -> request.run(lease -> addOne(account, lease, work, connection)));
            } else {
                request.run(lease -> {
                    addOneInANewTransaction(account, lease, work);
                    addOneInANewTransaction(account, lease, same -> {});
                });
            }
        } catch (SQLException e) {
            throw new IllegalStateException("The database failed a deposit", e);
        }
    }

    private void addOneInANewTransaction(String account, Lease lease, Consumer<Lease> work) throws SQLException {
        transactions.inTransaction(connection -> rule.aroundTransactional(() -> {
            addOne(account, lease, work, connection);
            return null;
        }));
    }

    /** Reads the balance, does the work, and writes the balance back plus one. Only the lock makes that safe. */
    private static void addOne(String account, Lease lease, Consumer<Lease> work, Connection connection)
            throws SQLException {
        long balance = balanceOf(account, connection);
        work.accept(lease);
        write(account, lease.fencingToken(), balance + 1, connection);
    }

    private static long balanceOf(String account, Connection connection) throws SQLException {
        try (PreparedStatement select = connection.prepareStatement("SELECT balance FROM account WHERE name = ?")) {
            select.setString(1, account);
            try (ResultSet row = select.executeQuery()) {
                row.next();
                return row.getLong(1);
            }
        }
    }

    /** The deposit gets its id while the account's row is locked, so ids are in the order of the commits. */
    private static void write(String account, long token, long balance, Connection connection) throws SQLException {
        try (PreparedStatement update = connection.prepareStatement("UPDATE account SET balance = ? WHERE name = ?");
                PreparedStatement insert =
                        connection.prepareStatement("INSERT INTO deposit (name, token, balance) VALUES (?, ?, ?)")) {
            update.setLong(1, balance);
            update.setString(2, account);
            update.executeUpdate();
            insert.setString(1, account);
            insert.setLong(2, token);
            insert.setLong(3, balance);
            insert.executeUpdate();
        }
    }
}
