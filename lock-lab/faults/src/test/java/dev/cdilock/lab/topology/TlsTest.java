package dev.cdilock.lab.topology;

import static dev.cdilock.lab.rig.Waits.LONG_LEASE;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.rig.Child;
import dev.cdilock.lab.rig.Client;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Scene;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Tour;
import dev.cdilock.lab.rig.Wiring;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.RedisProtocol;
import redis.clients.jedis.SslOptions;

/** The library's own connections use the TLS settings and the user of the application's client. */
@Tag("wide")
final class TlsTest {
    private static Certificate certificate;

    @RegisterExtension
    final Scene scene = new Scene();

    @BeforeAll
    static void makeCertificate(@TempDir Path folder) throws IOException, GeneralSecurityException {
        certificate = Certificate.make(folder);
    }

    static Stream<Wiring> clients() {
        return Wiring.chosenClients().filter(wiring -> wiring.client() != Client.URL);
    }

    @ParameterizedTest
    @MethodSource("clients")
    void everyModeWorksOverTlsAsAnAclUser(Wiring wiring) {
        scene.allowTombstones();
        Site site = Deployments.start(scene, wiring.client().topology());
        Map<Integer, Integer> tlsPorts = new HashMap<>();
        site.primaries().get().forEach(server -> tlsPorts.put(server.port(), certificate.secure(server)));
        site.onEveryPrimary("ACL", "SETUSER", "app", "on", ">secret", "~*", "&*", "+@all");
        JedisClientConfig config = wiring.config()
                .user("app")
                .password("secret")
                .sslOptions(SslOptions.builder()
                        .truststore(certificate.store().toFile(), Certificate.PASSWORD.toCharArray())
                        .build())
                .hostAndPortMapper(plain -> Site.address(tlsPorts.getOrDefault(plain.getPort(), plain.getPort())))
                .build();

        Tour.take(
                scene.node(site, wiring.client(), config, UnaryOperator.identity()),
                scene.node(site, wiring.client(), config, UnaryOperator.identity()));

        int resp = wiring.protocol() == RedisProtocol.RESP3 ? 3 : 2;
        assertThat(site.onEveryPrimary("CLIENT", "LIST").stream()
                        .flatMap(list -> list.toString().lines()))
                .filteredOn(client -> client.matches(".* cmd=eval.*"))
                .isNotEmpty()
                .allMatch(client -> client.contains(" user=app ") && client.contains(" resp=" + resp))
                .allMatch(client ->
                        tlsPorts.values().stream().anyMatch(port -> client.contains("laddr=127.0.0.1:" + port)));
        assertThat(scene.awaitWarnings(1)).singleElement().asString().contains(Tour.WARNING);
    }

    @Test
    void aRedissUrlUsesTheJvmsTrustStoreItsUserAndItsDatabase() {
        RedisServer redis = scene.server();
        redis.command("ACL", "SETUSER", "app", "on", ">s@cret", "~*", "&*", "+@all");
        URI url = URI.create("rediss://app:s%40cret@127.0.0.1:" + certificate.secure(redis) + "/5");
        Child child = scene.own(Child.start(
                url,
                scene.prefix(),
                "-Djavax.net.ssl.trustStore=" + certificate.store(),
                "-Djavax.net.ssl.trustStorePassword=" + Certificate.PASSWORD));

        child.ask("hold", "dish", Mode.PLAIN, LONG_LEASE.toMillis());

        assertThat(redis.command("INFO", "keyspace").toString())
                .contains("db5:")
                .doesNotContain("db0:");
        assertThat(redis.command("CLIENT", "LIST").toString()).contains(" user=app ");
        assertThat(child.ask("release", "dish")).isEqualTo("released");
    }

    @Test
    void aCertificateThatIsNotTrustedIsUnavailable() {
        RedisServer redis = scene.server();
        URI url = URI.create("rediss://127.0.0.1:" + certificate.secure(redis));
        TestNode node = scene.node(Site.of(redis), url, settings -> settings.withGrace(ofSeconds(5)));

        assertThatThrownBy(node.named("dish")::tryAcquire)
                .isInstanceOf(LockUnavailableException.class)
                .hasStackTraceContaining("SSLHandshakeException");

        assertThat(redis.command("DBSIZE")).isEqualTo(0L);
        node.close();
    }
}
