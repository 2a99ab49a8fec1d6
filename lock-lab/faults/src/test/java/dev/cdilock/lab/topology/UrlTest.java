package dev.cdilock.lab.topology;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.await;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Child;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Scene;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Tour;
import dev.cdilock.lab.rig.Waits;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisCluster;
import dev.cdilock.testkit.RedisSentinels;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Every topology from a URL and settings, with no client of the application's. */
final class UrlTest {
    private static final String DISH = "dish";

    @RegisterExtension
    final Scene scene = new Scene();

    @Test
    void oneNodeOfAClusterLeadsToAllOfItWithinTheSmallestAcl() {
        RedisCluster cluster = cluster();
        Site site = Site.of(cluster);
        site.onEveryPrimary(SmallestAclTest.line("on"));
        site.onEveryPrimary(SmallestAclTest.line("+cluster|slots"));
        String login = "valkey://cdilock:secret@";

        TestNode here = node(site, login + hosts(cluster.nodes().subList(0, 1)));
        for (int number = 0; number < 12; number++) {
            here.named(DISH + number).tryAcquire().orElseThrow().close();
        }
        Tour.take(here, node(site, login + hosts(cluster.nodes()) + "?protocol=3"));

        assertThat(site.onEveryPrimary("KEYS", "*:token:")).noneMatch(List.of()::equals);
        assertThat(site.onEveryPrimary("ACL", "LOG")).containsOnly(List.of());
        assertThat(scene.awaitWarnings(1)).singleElement().asString().contains(Tour.WARNING);
    }

    @Test
    @Tag("wide")
    void aClusterOfOneNodeIsUsedAtTheGivenAddress() {
        RedisCluster cluster = scene.own(RedisCluster.start(1, 0));
        FaultProxy link = scene.proxy(cluster.nodes().get(0));
        link.record();

        node(Site.of(cluster), "redis://127.0.0.1:" + link.port()).warmedUp();

        assertThat(link.commands()).anyMatch(scene.scriptOn("warm-up"));
    }

    @Test
    @Tag("wide")
    void aHolderKeepsItsLeaseThroughASentinelFailoverAndCloseEndsTheListeners() {
        scene.allowTombstones();
        RedisSentinels group = scene.own(RedisSentinels.start(1, "--requirepass", "secret"));
        Site site = Site.of(group);
        String url = "redis-sentinel://secret@" + hosts(group.sentinels());
        UnaryOperator<LockSettings> recovering =
                settings -> settings.withRecoveryWindow(ofSeconds(5)).withGrace(ofSeconds(1));
        TestNode here = scene.node(site, URI.create(url + "#" + group.masterName()), recovering);
        TestNode there = scene.node(site, URI.create(url + "?sentinelMasterId=" + group.masterName()), recovering);
        Caller holder = holding(here.named(DISH));
        Caller waiter = asking(there.named(DISH).maxWait(ofMinutes(2)));
        here.awaitQueued(DISH, 1);

        RedisServer heir = group.failover();

        await("the new primary to be greeted")
                .until(() -> scene.logged().stream()
                                .filter(line -> line.contains("now uses the new primary"))
                                .count()
                        == 2);
        await("the holder there")
                .until(() ->
                        String.valueOf(heir.command("GET", scene.key(DISH))).contains("\nh "));
        assertThat(waiter.hasEntered()).isFalse();
        holder.release();
        waiter.release();
        String listener = "SentinelListener-[" + hosts(group.sentinels().subList(0, 1));
        assertThat(threadNames()).anyMatch(name -> name.contains(listener));
        here.close();
        there.close();
        await("the listeners to end").until(() -> threadNames().noneMatch(name -> name.contains(listener)));
        // A request that the failover cut off leaves a tombstone, and the scene needs an open node to tell it from a
        // lock.
        scene.node(site, URI.create(url + "#" + group.masterName()), recovering);
    }

    @Test
    @Tag("wide")
    void aNodeThatStartsWhileItsClusterIsDownWorksOnceItIsUp() {
        scene.allowTombstones();
        RedisCluster cluster = cluster();
        cluster.nodes().forEach(RedisServer::kill);

        TestNode node = scene.node(
                Site.of(cluster),
                URI.create("redis://" + hosts(cluster.nodes().subList(1, 2))),
                settings -> settings.withGrace(ofSeconds(1)));
        assertThat(node.isReady()).isFalse();
        cluster.nodes().forEach(RedisServer::restart);

        for (int number = 0; number < 12; number++) {
            node.named(DISH + number).acquire().close();
        }
    }

    @Test
    void severalServersThatAreNoClusterAreNotUsed() {
        List<RedisServer> servers = List.of(scene.server(), scene.server());

        TestNode node = node(Site.of(servers.get(0)), "redis://" + hosts(servers));

        assertFailsAtOnce(node, "several hosts for a Cluster");
        assertThat(servers).allMatch(server -> server.command("DBSIZE").equals(0L));
    }

    @Test
    void aSentinelThatIsMistakenOrRefusesSaysWhy() {
        Site site = Site.of(scene.server());
        RedisServer sentinel = scene.server("--sentinel", "--requirepass", "guard");
        String address = hosts(List.of(sentinel));
        URI url = URI.create("redis-sentinel://" + address + "#locks");

        assertFailsAtOnce(scene.node(site, url, UnaryOperator.identity()), "cdilock.redis.sentinel.");
        assertFailsAtOnce(
                scene.node(site, url, settings -> settings.withRedisSentinelPassword("guard")), "knows no master");
        assertThatIllegalStateException()
                .isThrownBy(() -> node(site, "redis://:guard@" + address))
                .withMessageContaining("redis-sentinel://");
    }

    @Test
    @Tag("wide")
    void aHostNameMayHaveUnderscores(@TempDir Path folder) throws IOException {
        RedisServer redis = scene.server();
        Path hosts = Files.writeString(folder.resolve("hosts"), "127.0.0.1 shop_redis_1 localhost\n");
        URI url = URI.create("redis://shop_redis_1:" + redis.port());
        Child child = scene.own(Child.start(url, scene.prefix(), "-Djdk.net.hosts.file=" + hosts));

        child.ask("hold", DISH, Mode.PLAIN, Waits.LONG_LEASE.toMillis());

        assertThat(redis.command("EXISTS", scene.key(DISH))).isEqualTo(1L);
    }

    private static void assertFailsAtOnce(TestNode node, String cause) {
        assertThat(asking(node.named(DISH).maxWait(ofMinutes(10))).awaitRefusal())
                .isInstanceOf(LockUnavailableException.class)
                .hasMessageContaining(cause);
    }

    private RedisCluster cluster() {
        return scene.own(RedisCluster.start(2, 0, "--cluster-node-timeout", "15000"));
    }

    private TestNode node(Site site, String url) {
        boolean hasAcl = url.contains("cdilock:");
        return scene.node(site, URI.create(url), settings -> hasAcl ? settings.withPrefix("cdilock") : settings);
    }

    private static String hosts(List<RedisServer> servers) {
        return servers.stream().map(server -> "127.0.0.1:" + server.port()).collect(joining(","));
    }

    private static Stream<String> threadNames() {
        return Thread.getAllStackTraces().keySet().stream().map(Thread::getName);
    }
}
