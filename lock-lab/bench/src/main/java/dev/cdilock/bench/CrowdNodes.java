package dev.cdilock.bench;

import dev.cdilock.LockSettings;
import dev.cdilock.Locks;
import dev.cdilock.redis.RedisLocks;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The nodes of one kind of crowd. No other crowd uses them, so a script run never serves two crowds. */
final class CrowdNodes implements AutoCloseable {
    static final int MEMBERS = 10;

    private static final LockSettings SETTINGS =
            LockSettings.defaults().withMaxWaiters(CrowdKind.ROOM_FOR_ALL).withMaxWait(Duration.ofHours(3));

    private final List<RedisLocks> nodes;

    CrowdNodes(Supplier<RedisLocks.Builder> builders) {
        nodes = Stream.generate(() -> builders.get().settings(SETTINGS).build())
                .limit(MEMBERS + 2)
                .toList();
    }

    /** Returns once every node can get a lock, which a new Redis refuses during its recovery window. */
    void awaitReady(String name) {
        nodes.forEach(node ->
                node.named(name).maxWait(Duration.ofSeconds(30)).acquire().close());
    }

    Locks ofMember(int member) {
        return nodes.get(member % MEMBERS);
    }

    /** Returns a node with no member, so with no grant or place that a request could share to avoid Redis. */
    Locks visitor() {
        return nodes.get(MEMBERS);
    }

    /** Returns the node of the exclusive holder. */
    Locks blocker() {
        return nodes.get(MEMBERS + 1);
    }

    @Override
    public void close() {
        nodes.forEach(RedisLocks::close);
    }
}
