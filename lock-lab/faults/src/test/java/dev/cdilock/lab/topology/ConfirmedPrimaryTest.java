package dev.cdilock.lab.topology;

import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.since;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockLostException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Client;
import dev.cdilock.lab.rig.Ring;
import dev.cdilock.lab.rig.Scene;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Wiring;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.ProxiedConnection;
import dev.cdilock.testkit.RedisCluster;
import dev.cdilock.testkit.RedisSentinels;
import dev.cdilock.testkit.RedisServer;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import redis.clients.jedis.JedisClientConfig;

/** A node finds the new primary though nobody tells it, and uses the old one only while it can confirm it. */
@Tag("wide")
final class ConfirmedPrimaryTest {
    @RegisterExtension
    final Scene scene = new Scene();

    @BeforeEach
    void callsAreCutOff() {
        scene.allowTombstones();
    }

    @Test
    void aFailoverByHandLetsNobodyInThoughEachNodeKnowsOneSentinel() {
        RedisSentinels group = withSentinelsOwnTimings(2);
        RedisServer old = group.primary();
        List<Client> clients =
                List.of(Client.JEDIS_SENTINEL_POOL, Client.REDIS_SENTINEL_CLIENT, Client.REDIS_SENTINEL_CLIENT);
        Ring ring = new Ring(IntStream.range(0, 3)
                .mapToObj(i -> node(Site.of(group).via(group.sentinels().get(i).port()), clients.get(i)))
                .toList());

        failOverByHand(group);

        await("every node to leave the old primary")
                .until(() -> Site.words(old.command("PUBSUB", "CHANNELS", "cdilock*"))
                        .isEmpty());
        ring.assertIntact();
    }

    @ParameterizedTest
    @EnumSource(names = {"JEDIS_SENTINEL_POOL", "REDIS_SENTINEL_CLIENT"})
    void aNodeThatMissesTheAnnouncementFollowsAllTheSame(Client client) {
        RedisSentinels group = withSentinelsOwnTimings(1);
        FaultProxy link = scene.proxy(group.sentinels().get(0));
        TestNode deaf = node(Site.of(group).via(link.port()), client);
        Ring ring = new Ring(List.of(deaf, node(Site.of(group), client)));
        await("the subscription").until(() -> link.connections().stream().anyMatch(each -> each.hasSent("SUBSCRIBE")));
        link.connections().stream().filter(each -> each.hasSent("SUBSCRIBE")).forEach(ProxiedConnection::blackHole);

        failOverByHand(group);

        await("both nodes on the new primary")
                .atMost(ofSeconds(4))
                .until(() -> Site.words(group.primary().command("PUBSUB", "CHANNELS", "cdilock*"))
                                .size()
                        == 2);
        ring.assertIntact();
    }

    @Test
    void locksOutliveEverySentinelUntilAReplicaLeavesThePrimary() {
        RedisSentinels group = scene.own(RedisSentinels.start(1));
        RedisServer primary = group.primary();
        RedisServer replica = group.replicas().get(0);
        TestNode node = node(Site.of(group), Client.REDIS_SENTINEL_CLIENT);
        Caller holder = holding(node.named("dish"));

        group.sentinels().forEach(RedisServer::freeze);
        throughout(ofSeconds(11), () -> assertThat(node.isFree("another")).isTrue());
        holder.awaitEntry().ensureValid();

        replica.command("REPLICAOF", "NO", "ONE");
        long promotedAt = System.nanoTime();
        await("the lease to end").until(() -> !holder.awaitEntry().isValid());
        assertThat(since(promotedAt)).isLessThan(ofSeconds(10));
        assertThatThrownBy(() -> node.isFree("another"))
                .isInstanceOf(LockUnavailableException.class)
                .hasMessageContaining("Sentinels");
        assertThat(node.isReady()).isFalse();
        assertThatThrownBy(holder::release).isInstanceOf(LockLostException.class);

        replica.command("REPLICAOF", "127.0.0.1", String.valueOf(primary.port()));
        node.warmedUp();
        group.sentinels().forEach(RedisServer::thaw);
    }

    @Test
    void oneSentinelOfThreeThatNamesAnotherPrimaryMovesNoNode() {
        RedisSentinels group = withSentinelsOwnTimings(1);
        RedisServer primary = group.primary();
        RedisServer former = scene.server();
        TestNode node = node(Site.of(group), Client.REDIS_SENTINEL_CLIENT);
        RedisServer stale = group.sentinels().get(0);
        List<RedisServer> others = group.sentinels().subList(1, 3);

        others.forEach(RedisServer::freeze);
        stale.command("SENTINEL", "REMOVE", group.masterName());
        stale.command("SENTINEL", "MONITOR", group.masterName(), "127.0.0.1", String.valueOf(former.port()), "2");

        throughout(ofSeconds(4), () -> {
            assertThat(node.isFree("dish")).isTrue();
            assertThat(former.command("DBSIZE")).isEqualTo(0L);
        });
        others.forEach(RedisServer::thaw);
        stale.command("SENTINEL", "REMOVE", group.masterName());
        stale.command("SENTINEL", "MONITOR", group.masterName(), "127.0.0.1", String.valueOf(primary.port()), "2");
    }

    @Test
    void aBalancerThatAcceptsAndStaysSilentHoldsUpNoReclaim() {
        RedisServer redis = scene.server();
        FaultProxy silent = scene.proxy(redis);
        silent.blackHole();
        AtomicInteger port = new AtomicInteger(redis.port());
        JedisClientConfig balanced = Wiring.patient()
                .hostAndPortMapper(address -> Site.address(port.get()))
                .build();
        Ring ring = new Ring(List.of(
                scene.node(Site.of(redis), Client.JEDIS_POOL, balanced, Ring::defaults),
                scene.node(redis, Ring::defaults)));

        port.set(silent.port());
        redis.restart();
        await("each of the node's connections to hang")
                .until(() -> silent.connections().size() >= 3);
        port.set(redis.port());

        // The attempts that hang would end after 20 s, and the lease after 10.
        await("both reclaims")
                .until(() -> redis.command("EXISTS", scene.key("ring-0"), scene.key("ring-1"))
                        .equals(2L));
        ring.assertIntact();
        silent.close();
    }

    @Test
    void aFrozenClusterPrimaryThatIsReplacedLetsNobodyIn() {
        freezeUntilReplaced("2000").assertIntact();
    }

    /** The leases run out before the failover. */
    @Test
    @Tag("long")
    void norDoesItWithClustersOwnTimeout() {
        freezeUntilReplaced("15000").assertExclusive();
    }

    private Ring freezeUntilReplaced(String nodeTimeout) {
        RedisCluster cluster = scene.own(RedisCluster.start(3, 1, "--cluster-node-timeout", nodeTimeout));
        RedisServer old = cluster.primaryOf(cluster.slotOf(scene.key("ring-0")));
        RedisServer heir = cluster.replicasOf(old).get(0);
        Ring ring = new Ring(Stream.of(Client.REDIS_CLUSTER_CLIENT, Client.JEDIS_CLUSTER, Client.REDIS_CLUSTER_CLIENT)
                .map(client -> node(Site.of(cluster), client))
                .toList());

        old.freeze();
        await("the takeover").until(() -> heir.command("ROLE").toString().contains("master"));
        await("a waiter on the new primary")
                .ignoreExceptions()
                .until(() ->
                        String.valueOf(heir.command("GET", scene.key("ring-0"))).contains("\nw ")
                                || ring.hasLetAWaiterIn());
        old.thaw();
        return ring;
    }

    @Test
    @Tag("long")
    void aFrozenPrimaryThatSentinelsReplaceOnTheirOwnTimingsLetsNobodyIn() {
        RedisSentinels group = withSentinelsOwnTimings(1);
        RedisServer old = group.primary();
        Ring ring = new Ring(Stream.of(Client.JEDIS_SENTINEL_POOL, Client.REDIS_SENTINEL_CLIENT)
                .map(client -> node(Site.of(group), client))
                .toList());

        old.freeze();
        await("the failover").atMost(ofMinutes(1)).until(() -> !group.primary().equals(old));
        old.thaw();

        ring.assertExclusive();
    }

    private RedisSentinels withSentinelsOwnTimings(int replicas) {
        RedisSentinels group = scene.own(RedisSentinels.start(replicas));
        group.sentinels()
                .forEach(sentinel -> sentinel.command(
                        "SENTINEL",
                        "SET",
                        group.masterName(),
                        "down-after-milliseconds",
                        "30000",
                        "failover-timeout",
                        "180000",
                        "parallel-syncs",
                        "1"));
        return group;
    }

    private static void failOverByHand(RedisSentinels group) {
        RedisServer old = group.primary();
        RedisServer sentinel = group.sentinels().get(0);
        await("a Sentinel to start the failover")
                .ignoreExceptionsInstanceOf(IllegalStateException.class)
                .until(() -> "OK".equals(sentinel.command("SENTINEL", "FAILOVER", group.masterName())));
        await("the promotion")
                .until(() -> !Site.words(sentinel.command("SENTINEL", "GET-MASTER-ADDR-BY-NAME", group.masterName()))
                        .contains(String.valueOf(old.port())));
    }

    private TestNode node(Site site, Client client) {
        return scene.node(site, client, Wiring.patient().build(), Ring::defaults);
    }
}
