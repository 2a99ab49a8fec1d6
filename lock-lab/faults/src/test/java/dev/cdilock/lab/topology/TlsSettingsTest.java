package dev.cdilock.lab.topology;

import static dev.cdilock.lab.rig.Waits.await;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.rig.Scene;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Tour;
import dev.cdilock.testkit.RedisCluster;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** TLS with a CA of one's own, from settings alone. */
@Tag("wide")
final class TlsSettingsTest {
    private static Certificate certificate;

    @RegisterExtension
    final Scene scene = new Scene();

    @BeforeAll
    static void makeCertificate(@TempDir Path folder) throws IOException, GeneralSecurityException {
        certificate = Certificate.make(folder);
    }

    @Test
    void sentinelsAndTheirPrimaryAreReachedOverTlsEachWithItsOwnLogin(@TempDir Path folder) throws IOException {
        RedisServer primary = scene.server("--requirepass", "admin");
        primary.command("ACL", "SETUSER", "app", "on", ">secret", "~*", "&*", "+@all");
        int primaryPort = certificate.secure(primary);
        int sentinelPort = RedisServer.freePort();
        RedisServer sentinel = scene.server(Stream.concat(
                        Stream.of("--sentinel", "--requirepass", "admin", "--tls-replication", "yes"),
                        Stream.of(
                                "--tls-port", String.valueOf(sentinelPort),
                                "--tls-auth-clients", "no",
                                "--tls-cert-file", certificate.certificate().toString(),
                                "--tls-ca-cert-file", certificate.certificate().toString(),
                                "--tls-key-file", certificate.key().toString()))
                .toArray(String[]::new));
        sentinel.command("SENTINEL", "MONITOR", "locks", "127.0.0.1", String.valueOf(primaryPort), "1");
        sentinel.command("SENTINEL", "SET", "locks", "auth-pass", "admin");
        sentinel.command("ACL", "SETUSER", "watcher", "on", ">guard", "&*", "+subscribe", "+sentinel");
        Path password = Files.writeString(folder.resolve("password"), "secret\n");
        Path sentinelPassword = Files.writeString(folder.resolve("sentinel-password"), "guard\r\n");
        URI url = URI.create("rediss-sentinel://app@127.0.0.1:" + sentinelPort + "/2#locks");
        UnaryOperator<LockSettings> settings = given -> given.withRedisCaFile(certificate.certificate())
                .withRedisPasswordFile(password)
                .withRedisSentinelUsername("watcher")
                .withRedisSentinelPasswordFile(sentinelPassword);

        Tour.take(scene.node(Site.of(primary), url, settings), scene.node(Site.of(primary), url, settings));

        assertThat(clientsOf(primary, "app"))
                .isNotEmpty()
                .allMatch(client -> client.contains("laddr=127.0.0.1:" + primaryPort) && client.contains(" db=2 "));
        assertThat(clientsOf(sentinel, "watcher"))
                .filteredOn(client -> client.contains(" sub=1 "))
                .hasSize(2)
                .allMatch(client -> client.contains("laddr=127.0.0.1:" + sentinelPort));
        assertThat(scene.awaitWarnings(1)).singleElement().asString().contains(Tour.WARNING);
    }

    @Test
    void everyNodeOfAClusterIsReachedOverTls() {
        RedisCluster cluster = scene.own(RedisCluster.start(2, 0, "--cluster-node-timeout", "15000"));
        Site site = Site.of(cluster);
        List<String> ports = new ArrayList<>();
        for (RedisServer node : cluster.nodes()) {
            String port = String.valueOf(certificate.secure(node));
            node.command("CONFIG", "SET", "cluster-announce-port", port);
            ports.add(port);
        }
        await("the nodes to announce their TLS ports")
                .untilAsserted(() -> assertThat(site.onEveryPrimary("CLUSTER", "SLOTS"))
                        .allSatisfy(slots -> assertThat(slots.toString()).contains(ports)));
        URI url = URI.create("redis://127.0.0.1:" + ports.get(0));
        UnaryOperator<LockSettings> settings =
                given -> given.withRedisTls(true).withRedisCaFile(certificate.certificate());

        Tour.take(scene.node(site, url, settings), scene.node(site, url, settings));

        assertThat(site.onEveryPrimary("KEYS", "*:primary:")).noneMatch(List.of()::equals);
    }

    @Test
    void aTrustedCertificateForAnotherHostIsRefused() {
        RedisServer redis = scene.server();
        URI url = URI.create("rediss://localhost:" + certificate.secure(redis));

        assertHandshakeFails(redis, url, certificate);
    }

    @Test
    void aCertificateOfAnotherCaIsRefused(@TempDir Path folder) throws IOException, GeneralSecurityException {
        RedisServer redis = scene.server();
        URI url = URI.create("rediss://127.0.0.1:" + certificate.secure(redis));

        assertHandshakeFails(redis, url, Certificate.make(folder));
    }

    @Test
    void aReplacedCaFileIsReadAgain(@TempDir Path folder) throws IOException, GeneralSecurityException {
        scene.allowTombstones();
        RedisServer before = scene.server();
        RedisServer after = scene.server();
        int port = certificate.secure(before);
        Path ca = Files.copy(certificate.certificate(), folder.resolve("ca.pem"));
        TestNode node = scene.node(
                        Site.of(after),
                        URI.create("rediss://127.0.0.1:" + port),
                        settings -> settings.withRedisCaFile(ca))
                .warmedUp();

        Certificate next = Certificate.make(folder);
        Files.write(ca, Files.readAllBytes(next.certificate()));
        next.secure(after);
        before.kill();
        after.command("CONFIG", "SET", "tls-port", String.valueOf(port));

        node.warmedUp();
    }

    private void assertHandshakeFails(RedisServer redis, URI url, Certificate trusted) {
        TestNode node = scene.node(
                Site.of(redis),
                url,
                settings -> settings.withRedisCaFile(trusted.certificate()).withGrace(ofSeconds(3)));

        assertThatThrownBy(node.named("dish")::tryAcquire)
                .isInstanceOf(LockUnavailableException.class)
                .hasStackTraceContaining("SSLHandshakeException");
        assertThat(redis.command("DBSIZE")).isEqualTo(0L);
        node.close();
    }

    private static Stream<String> clientsOf(RedisServer server, String user) {
        return server.command("CLIENT", "LIST").toString().lines().filter(line -> line.contains(" user=" + user + " "));
    }
}
