package dev.cdilock.lab.topology;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.await;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockInspector.Holder;
import dev.cdilock.LockLostException;
import dev.cdilock.LockSettings;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Client;
import dev.cdilock.lab.rig.Scene;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Wiring;
import dev.cdilock.testkit.RedisCluster;
import dev.cdilock.testkit.RedisSentinels;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.JedisClientConfig;

/** Another server takes over, and lacks a grant or has one that is out of date. */
@Tag("wide")
final class NewPrimaryTest {
    private static final String DISH = "dish";
    private static final Duration WINDOW = ofSeconds(8);

    @RegisterExtension
    final Scene scene = new Scene();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onSentinelAHolderReclaimsItsLeaseFromAStaleReplica(boolean strict) {
        RedisSentinels group = scene.own(RedisSentinels.start(1));

        survive(
                Site.of(group),
                Client.REDIS_SENTINEL_CLIENT,
                strict,
                group.replicas().get(0),
                group::failover);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onClusterAHolderReclaimsItsLeaseFromAStaleReplica(boolean strict) {
        RedisCluster cluster = scene.own(RedisCluster.start(3, 1));
        RedisServer old = cluster.primaryOf(cluster.slotOf(scene.key(DISH)));

        survive(
                Site.of(cluster),
                Client.REDIS_CLUSTER_CLIENT,
                strict,
                cluster.replicasOf(old).get(0),
                () -> cluster.failover(old));
    }

    private void survive(Site site, Client client, boolean strict, RedisServer replica, Runnable failover) {
        scene.allowTombstones();
        Duration window = strict ? ofSeconds(15) : WINDOW;
        UnaryOperator<LockSettings> recovering = settings -> settings.withGrace(ofSeconds(1))
                .withMaxWait(ofMinutes(2))
                .withRecoveryWindow(window)
                .withStrictRecovery(strict)
                .withLease(strict ? window : settings.lease());
        JedisClientConfig config = DefaultJedisClientConfig.builder().build();
        TestNode here = scene.node(site, client, config, recovering);
        TestNode there = scene.node(site, client, config, recovering);
        Caller earlier = holding(here.named(DISH));
        RedisServer primary = site.serverOf(scene.key(DISH));
        await("the replica to have the earlier grant")
                .until(() -> Site.words(replica.command("KEYS", "*")).contains(scene.key(DISH)));

        // The replica keeps the earlier grant, and never hears of the next.
        replica.command("CONFIG", "SET", "masterauth", "wrong");
        primary.command("CLIENT", "KILL", "TYPE", "replica");
        earlier.release();
        Caller holder = holding(here.named(DISH));
        Caller waiter = asking(there.named(DISH));
        here.awaitQueued(DISH, 1);
        primary.kill();
        replica.command("CONFIG", "SET", "masterauth", "");
        failover.run();

        await("the waiter to queue on the new primary")
                .until(() -> waiter.hasEntered() || stored(replica).contains("\nw "));
        assertThat(waiter.hasEntered()).isFalse();
        assertThat(here.holders(DISH))
                .map(Holder::token)
                .containsExactly(holder.awaitEntry().fencingToken());
        holder.release();
        waiter.release();
    }

    private String stored(RedisServer server) {
        return String.valueOf(server.command("GET", scene.key(DISH)));
    }

    @Test
    void aPromotedPrimaryWhoseBacklogExpiresOpensNoWindow() {
        scene.allowTombstones();
        RedisServer promoted = scene.own(RedisServer.startReplicaOf(scene.server()));
        promoted.command("REPLICAOF", "NO", "ONE");
        TestNode node = scene.node(promoted).warmedUp();
        String key = scene.prefix() + ":{0}:primary:";
        Object record = promoted.command("GET", key);

        promoted.command("CONFIG", "SET", "repl-backlog-ttl", "1");
        await("the backlog to expire")
                .until(() -> promoted.command("INFO").toString().contains("master_replid2:00000000"));
        promoted.command("CLIENT", "KILL", "TYPE", "normal");
        node.warmedUp();
        scene.node(promoted).warmedUp();

        assertThat(promoted.command("GET", key)).isEqualTo(record);
        assertThat(scene.logged()).noneMatch(line -> line.contains("new primary"));
    }

    @Test
    void aProbeOfTheAddressThatHangsDelaysNoWakeUp() {
        RedisServer redis = scene.server();
        CompletableFuture<Void> lookUp = new CompletableFuture<>();
        AtomicBoolean hangs = new AtomicBoolean();
        JedisClientConfig config = Wiring.patient()
                .hostAndPortMapper(address -> {
                    if (hangs.get()) {
                        lookUp.join();
                    }
                    return address;
                })
                .build();
        Caller holder = holding(scene.node(Site.of(redis), Client.JEDIS_POOL, config, UnaryOperator.identity())
                .named(DISH)
                .lease(ofMinutes(30)));
        await("the subscription")
                .until(() -> !Site.words(redis.command("PUBSUB", "CHANNELS")).isEmpty());
        hangs.set(true);
        await("the probe").until(() -> lookUp.getNumberOfDependents() > 0);

        // Only a push can tell the holder of this before its next renewal.
        scene.node(redis).inspector().forceRelease(DISH, holder.awaitEntry().fencingToken());

        holder.awaitLoss();
        lookUp.complete(null);
        assertThatThrownBy(holder::release).isInstanceOf(LockLostException.class);
    }

    @Test
    void aSlotThatMovesOpensNoWindow() {
        RedisCluster cluster = scene.own(RedisCluster.start(2, 0, "--cluster-node-timeout", "15000"));
        Site site = Site.of(cluster);
        UnaryOperator<LockSettings> longWindow = settings -> settings.withRecoveryWindow(ofMinutes(5));
        TestNode before =
                scene.node(site, Client.REDIS_CLUSTER_CLIENT, Wiring.patient().build(), longWindow);
        String record = scene.prefix() + ":{0}:primary:";
        await("the first record").until(() -> site.keys(scene.prefix()).contains(record));
        RedisServer other = cluster.nodes().get(1 - cluster.nodes().indexOf(site.serverOf(record)));

        cluster.beginMigration(cluster.slotOf(record), other).finish();
        site.onEveryPrimary("CLIENT", "KILL", "TYPE", "normal");

        scene.allowTombstones();
        TestNode after =
                scene.node(site, Client.REDIS_CLUSTER_CLIENT, Wiring.patient().build(), longWindow);
        for (int number = 0; number < 20; number++) {
            holding(before.named(DISH + number)).release();
            holding(after.named(DISH + number)).release();
        }
    }

    @Test
    void nodesFollowAnAddressThatHasMovedWhileTheOldServerStaysWritable() {
        scene.allowTombstones();
        RedisServer old = scene.server();
        RedisServer copy = scene.own(RedisServer.startReplicaOf(old));
        AtomicInteger port = new AtomicInteger(old.port());
        JedisClientConfig config = Wiring.patient()
                .hostAndPortMapper(address -> Site.address(port.get()))
                .build();
        TestNode node = scene.node(
                        Site.of(copy), Client.JEDIS_POOL, config, settings -> settings.withRecoveryWindow(WINDOW))
                .warmedUp();
        copy.command("REPLICAOF", "NO", "ONE");
        Caller holder = holding(node.named(DISH));

        port.set(copy.port());

        await("the holder to reclaim its lease there").until(() -> stored(copy).contains("\nh "));
        await("the subscription to follow")
                .until(() -> !Site.words(copy.command("PUBSUB", "CHANNELS")).isEmpty());
        await("the log").until(() -> scene.logged().toString().contains("now uses the new primary"));
        Caller waiter = asking(scene.node(copy).named(DISH));
        node.awaitQueued(DISH, 1);
        holder.release();
        waiter.release();
    }

    @Test
    void aHolderLeavesAPrimaryThatHasBecomeAReplicaLongBeforeItsNextRenewal() {
        scene.allowTombstones();
        RedisServer old = scene.server();
        RedisServer heir = scene.server();
        AtomicInteger port = new AtomicInteger(old.port());
        JedisClientConfig config = Wiring.patient()
                .hostAndPortMapper(address -> Site.address(port.get()))
                .build();
        TestNode node = scene.node(
                        Site.of(heir), Client.JEDIS_POOL, config, settings -> settings.withRecoveryWindow(WINDOW))
                .warmedUp();
        Caller holder = holding(node.named(DISH).lease(ofMinutes(30)));

        // The probe of the address must not be what finds the heir.
        old.command("REPLICAOF", "127.0.0.1", String.valueOf(heir.port()));
        await("the node to refuse the replica")
                .until(() -> scene.warnings().toString().contains("READONLY"));
        port.set(heir.port());

        await("the holder to reclaim its lease there").until(() -> stored(heir).contains("\nh "));
        holder.release();
    }

    /** The cut-off node reaches only the old primary, which no replica hears any more. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aNodeThatIsCutOffWithTheOldPrimaryLosesItsLeaseBeforeTheNewOneGrants(int acks) {
        scene.allowTombstones();
        RedisSentinels group = scene.own(RedisSentinels.start(1));
        RedisServer replica = group.replicas().get(0);
        UnaryOperator<LockSettings> settings =
                given -> given.withReplicaAcks(acks).withGrace(ofSeconds(2)).withLease(ofSeconds(3));
        TestNode cutOff = scene.node(
                Site.of(group), Client.REDIS_SENTINEL_CLIENT, Wiring.patient().build(), settings);
        Caller first = holding(cutOff.named(DISH));
        if (acks == 0) {
            assertThat(scene.awaitWarnings(1)).singleElement().asString().contains("cdilock.replica-acks=1");
        } else {
            assertThat(scene.warnings()).isEmpty();
        }

        group.sentinels().forEach(RedisServer::freeze);
        replica.command("REPLICAOF", "NO", "ONE");
        Caller second = holding(scene.node(replica).named(DISH));

        assertThat(first.awaitEntry().isValid()).as("two valid holders").isFalse();
        second.release();
        assertThatThrownBy(first::release).isInstanceOf(LockLostException.class);
        group.sentinels().forEach(RedisServer::thaw);
    }
}
