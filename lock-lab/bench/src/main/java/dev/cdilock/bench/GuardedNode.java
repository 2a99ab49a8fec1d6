package dev.cdilock.bench;

import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.Locks;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.call.Fences;
import dev.cdilock.internal.call.TransactionRule;
import dev.cdilock.internal.fence.Fence;
import dev.cdilock.internal.node.Node;
import java.util.List;
import javax.sql.DataSource;

/** A node on default settings that guards a database, put together as a container would. */
final class GuardedNode implements AutoCloseable {
    final Node node;
    final Fence fence;
    final Locks locks;

    GuardedNode(int port, PooledTransactions transactions) {
        LockSettings settings = LockSettings.defaults();
        node = Node.start(() -> Subject.uri(port), settings, List.of());
        DataSource dataSource = transactions.dataSource();
        fence = new Fence(transactions, transactions, () -> dataSource, settings, () -> {});
        fence.tryDatabase();
        TransactionRule rule = new TransactionRule(node.engine(), transactions, Fences.of(fence), () -> null);
        locks = new BlockLocks(node.engine(), rule);
        transactions.interceptWith(work -> rule.aroundTransactional(() -> {
            work.run();
            return null;
        }));
    }

    Client client() {
        return new Client(
                (names, mode) -> {
                    LockRequest request = mode.applyTo(locks.named(names.toArray(String[]::new)));
                    return body -> request.run(lease -> body.run());
                },
                this::close);
    }

    @Override
    public void close() {
        fence.close();
        node.close();
    }
}
