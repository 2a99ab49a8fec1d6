package dev.cdilock.lab.topology;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.SHORT_LEASE;
import static dev.cdilock.lab.rig.Waits.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Client;
import dev.cdilock.lab.rig.Scene;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Topology;
import dev.cdilock.lab.rig.Tour;
import dev.cdilock.lab.rig.Wiring;
import dev.cdilock.testkit.RedisCluster;
import dev.cdilock.testkit.RedisServer;
import dev.cdilock.testkit.SlotMigration;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.RedisProtocol;

/** The ACL that the manual gives is enough, and has nothing to spare. It is read from the manual itself. */
@Tag("wide")
final class SmallestAclTest {
    private static final Path MANUAL = Path.of("../../docs/redis.md");

    @RegisterExtension
    final Scene scene = new Scene();

    @Tag("protocol")
    @ParameterizedTest
    @MethodSource("dev.cdilock.lab.rig.Wiring#chosenClients")
    void everyModeWorksAndNothingIsDenied(Wiring wiring) {
        Topology topology = wiring.client().topology();
        Site site = Deployments.start(scene, topology);
        site.onEveryPrimary(line("on"));
        if (topology == Topology.CLUSTER) {
            site.onEveryPrimary(line("+cluster|slots"));
        }

        tour(site, wiring, 0);

        assertThat(denials(site)).isEmpty();
        assertThat(scene.awaitWarnings(1)).singleElement().asString().contains(Tour.WARNING);
    }

    @Test
    @Tag("protocol")
    void replicaAcksNeedsOneMoreCommand() {
        RedisServer primary = scene.server();
        scene.own(RedisServer.startReplicaOf(primary));
        Site site = Site.of(primary);
        site.onEveryPrimary(line("on"));
        site.onEveryPrimary(line("+wait"));

        tour(site, new Wiring(Client.URL, null), 1);

        assertThat(denials(site)).isEmpty();
    }

    @Test
    @Tag("protocol")
    void aDatabaseNumberAndAClientNameNeedTwoMore() {
        Site site = Site.of(scene.server());
        site.onEveryPrimary(line("on"));
        site.onEveryPrimary(line("+select"));
        JedisClientConfig config = Wiring.patient()
                .user("cdilock")
                .password("secret")
                .database(3)
                .clientName("shop")
                .build();

        scene.node(site, Client.JEDIS_POOL, config, settings -> settings.withPrefix("cdilock"))
                .warmedUp();

        assertThat(site.onEveryPrimary("CLIENT", "LIST").toString()).contains(" name=shop ", " db=3 ");
        assertThat(denials(site)).isEmpty();
    }

    @Test
    void withoutItsOptionalPartsLocksStillWork() {
        RedisServer redis = scene.server();
        redis.command(line("on"));
        redis.command("ACL", "SETUSER", "cdilock", "resetchannels", "-publish", "-subscribe", "-info", "-scan");
        Wiring wiring = new Wiring(Client.JEDIS_POOL, RedisProtocol.RESP2);
        TestNode here = node(Site.of(redis), wiring, 0);
        Caller holder = holding(here.named("dish"));
        Caller waiter = asking(node(Site.of(redis), wiring, 0).named("dish"));
        here.awaitQueued("dish", 1);

        holder.release();
        waiter.release();

        assertThatThrownBy(here::allLocks).isInstanceOf(LockUnavailableException.class);
    }

    @Test
    void aLeaseFollowsItsKeyToAnotherPrimary() {
        RedisCluster cluster = scene.own(RedisCluster.start(2, 0, "--cluster-node-timeout", "15000"));
        Site site = Site.of(cluster);
        site.onEveryPrimary(line("on"));
        site.onEveryPrimary(line("+cluster|slots"));
        TestNode node = node(site, new Wiring(Client.REDIS_CLUSTER_CLIENT, RedisProtocol.RESP3), 0);
        Caller holder = holding(node.named("dish").lease(SHORT_LEASE));
        String key = site.lockKeys("cdilock").get(0);
        RedisServer other = cluster.nodes().get(1 - cluster.nodes().indexOf(site.serverOf(key)));

        SlotMigration migration = cluster.beginMigration(cluster.slotOf(key), other);
        migration.move(key);
        throughout(SHORT_LEASE.multipliedBy(2), holder.awaitEntry()::ensureValid);
        migration.finish();

        holder.release();
        assertThat(denials(site)).isEmpty();
    }

    @Test
    void everyCommandThatItAllowsIsUsed() {
        RedisServer redis = scene.server();
        redis.command(line("on"));
        redis.command("CONFIG", "RESETSTAT");

        tour(Site.of(redis), new Wiring(Client.JEDIS_POOL, RedisProtocol.RESP2), 0);

        assertThat(redis.command("INFO", "commandstats").toString())
                .contains(Stream.of(line("on"))
                        .filter(rule -> rule.startsWith("+"))
                        .map(rule -> "cmdstat_" + rule.substring(1) + ":")
                        .toList());
    }

    private void tour(Site site, Wiring wiring, int replicaAcks) {
        TestNode here = node(site, wiring, replicaAcks);
        Tour.take(here, node(site, wiring, replicaAcks));
        assertThat(here.allLocks()).isEmpty();
        assertThat(here.isReady()).isTrue();
    }

    private TestNode node(Site site, Wiring wiring, int replicaAcks) {
        return scene.node(
                site,
                wiring.client(),
                wiring.config().user("cdilock").password("secret").build(),
                settings -> settings.withPrefix("cdilock").withReplicaAcks(replicaAcks));
    }

    /** Jedis announces its version to servers that know how, and goes on if it may not. */
    private static List<String> denials(Site site) {
        return site.onEveryPrimary("ACL", "LOG").stream()
                .flatMap(log -> Site.words(log).stream())
                .filter(entry -> !entry.matches("(?s).* object, client(\\|setinfo)?,.*"))
                .toList();
    }

    static String[] line(String firstRule) {
        try {
            return Files.readAllLines(MANUAL).stream()
                    .filter(line -> line.startsWith("ACL SETUSER cdilock " + firstRule))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(MANUAL + " has no ACL line that starts with " + firstRule))
                    .split(" ", -1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
