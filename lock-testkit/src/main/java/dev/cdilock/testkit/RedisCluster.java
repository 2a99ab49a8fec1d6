package dev.cdilock.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A Redis Cluster whose nodes take a peer for dead after 2 s of silence. The slots of the other primaries stay in service
 * while one is down.
 */
public final class RedisCluster implements AutoCloseable {
    private static final int SLOTS = 16_384;
    private static final List<String> CONFIG = List.of(
            "cluster-enabled yes",
            "cluster-node-timeout 2000",
            "cluster-require-full-coverage no",
            "cluster-replica-validity-factor 0",
            "cluster-allow-replica-migration no");

    private final List<RedisServer> nodes = new ArrayList<>();

    private RedisCluster() {}

    /**
     * Starts the nodes, shares the slots out evenly, and returns once all nodes agree and the replicas are in step.
     *
     * @param extraArgs for every node, as in {@link RedisServer#start(String...)}
     */
    public static RedisCluster start(int primaries, int replicasEach, String... extraArgs) {
        if (primaries < 1 || replicasEach < 0) {
            throw new IllegalArgumentException("A cluster needs 1 or more primaries, with 0 or more replicas each");
        }
        RedisCluster cluster = new RedisCluster();
        try {
            cluster.launch(primaries, replicasEach, List.of(extraArgs));
            return cluster;
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    private void launch(int primaries, int replicasEach, List<String> args) {
        List<String> config = new ArrayList<>(CONFIG);
        RedisServer.passwordIn(args).ifPresent(password -> config.add("masterauth " + RedisServer.quoted(password)));
        for (int i = 0; i < primaries * (1 + replicasEach); i++) {
            RedisServer node = RedisServer.start(config, args);
            nodes.add(node);
            node.command("CLUSTER", "SET-CONFIG-EPOCH", String.valueOf(i + 1));
            if (i < primaries) {
                Stream<String> slots = IntStream.range(i * SLOTS / primaries, (i + 1) * SLOTS / primaries)
                        .mapToObj(String::valueOf);
                node.command(
                        Stream.concat(Stream.of("CLUSTER", "ADDSLOTS"), slots).toArray(String[]::new));
            }
            for (RedisServer earlier : nodes.subList(0, i)) {
                node.command("CLUSTER", "MEET", Ports.HOST, String.valueOf(earlier.port()));
            }
        }
        for (int i = primaries; i < nodes.size(); i++) {
            RedisServer replica = nodes.get(i);
            String primaryId = nodes.get(i % primaries).text("CLUSTER", "MYID");
            Await.until(
                    "a replica has met its primary",
                    () -> "OK".equals(replica.command("CLUSTER", "REPLICATE", primaryId)));
        }
        awaitAgreement(view -> nodes.stream().filter(view::isPrimary).count() == primaries);
    }

    /** Returns all nodes, running or not. Those that began as primaries come first. */
    public List<RedisServer> nodes() {
        return List.copyOf(nodes);
    }

    /** Returns the slot of a key. */
    public int slotOf(String key) {
        return Integer.parseInt(running().get(0).text("CLUSTER", "KEYSLOT", key));
    }

    /** Returns the node that serves a slot now, as the first running node sees it. */
    public RedisServer primaryOf(int slot) {
        ClusterView view = view();
        return nodes.stream()
                .filter(node -> view.serves(node, slot))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No node serves slot " + slot));
    }

    /** Returns the nodes that follow a primary, running or not. */
    public List<RedisServer> replicasOf(RedisServer primary) {
        ClusterView view = view();
        return nodes.stream().filter(node -> view.follows(node, primary)).toList();
    }

    /**
     * Kills a primary, promotes its replica without waiting for the others to notice, and restarts the old primary as a
     * replica. Writes that had not reached the promoted replica are lost.
     *
     * @return the new primary, once all running nodes agree
     */
    public RedisServer failover(RedisServer primary) {
        RedisServer heir = heirOf(primary);
        primary.kill();
        heir.command("CLUSTER", "FAILOVER", "TAKEOVER");
        awaitAgreement(view -> view.isPrimary(heir));
        primary.restart();
        awaitAgreement(view -> view.follows(primary, heir));
        return heir;
    }

    /**
     * Swaps a running primary and its replica with {@code CLUSTER FAILOVER}, which loses no write.
     *
     * @return the new primary, once all running nodes agree
     */
    public RedisServer switchOver(RedisServer primary) {
        RedisServer heir = heirOf(primary);
        // Redis gives up an attempt after 5 s, and refuses votes for a while after an earlier failover.
        Await.until("the replica takes over", () -> {
            heir.command("CLUSTER", "FAILOVER");
            return Await.atMost(6, () -> ClusterView.of(heir).isPrimary(heir));
        });
        awaitAgreement(view -> view.follows(primary, heir));
        return heir;
    }

    /** Marks a slot as moving to another primary, and moves no key yet. */
    public SlotMigration beginMigration(int slot, RedisServer target) {
        RedisServer source = primaryOf(slot);
        if (source.equals(target) || !view().isPrimary(target)) {
            throw new IllegalArgumentException("Slot " + slot + " can move only to another primary, not to " + target);
        }
        return new SlotMigration(slot, source, target, () -> awaitAgreement(view -> view.serves(target, slot)));
    }

    /** Closes every node. */
    @Override
    public void close() {
        nodes.forEach(RedisServer::close);
    }

    private RedisServer heirOf(RedisServer primary) {
        return replicasOf(primary).stream()
                .filter(RedisServer::answers)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(primary + " is not a primary with a running replica"));
    }

    private void awaitAgreement(Predicate<ClusterView> expected) {
        Await.until("the cluster's nodes agree", () -> {
            ClusterView view = view();
            return view.members().size() == nodes.size()
                    && expected.test(view)
                    && running().stream().allMatch(node -> isSettled(node, view));
        });
    }

    private boolean isSettled(RedisServer node, ClusterView view) {
        return ClusterView.of(node).equals(view)
                && node.text("CLUSTER", "INFO").contains("cluster_state:ok")
                && running().stream()
                        .filter(primary -> view.follows(node, primary))
                        .allMatch(node::follows);
    }

    private ClusterView view() {
        return ClusterView.of(running().get(0));
    }

    private List<RedisServer> running() {
        List<RedisServer> running = nodes.stream().filter(RedisServer::answers).toList();
        if (running.isEmpty()) {
            throw new IllegalStateException("No node of the cluster is running");
        }
        return running;
    }
}
