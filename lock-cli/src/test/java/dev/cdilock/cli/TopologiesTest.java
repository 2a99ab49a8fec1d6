package dev.cdilock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.support.Java;
import dev.cdilock.lab.support.Program;
import dev.cdilock.testkit.RedisCluster;
import dev.cdilock.testkit.RedisSentinels;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("wide")
class TopologiesTest {
    private static final List<String> NAMES =
            IntStream.range(0, 30).mapToObj(i -> "dish:" + i).toList();

    @Test
    void aClusterIsListedWholeOrNotAtAll() {
        try (RedisCluster cluster = RedisCluster.start(3, 0)) {
            NAMES.forEach(name -> Stored.hold(cluster.primaryOf(cluster.slotOf(Stored.key(name))), name));
            RedisServer seed = cluster.nodes().get(0);
            cluster.nodes().forEach(node -> Stored.userOf("redis.md", node, "+cluster|slots", "+asking"));
            Cli cli = Cli.at("redis://cdilock:secret@127.0.0.1:" + seed.port());

            assertThat(cli.run("list").names()).containsExactlyInAnyOrderElementsOf(NAMES);
            assertThat(cli.run("check").out().lines().filter(line -> line.startsWith("ok    commands")))
                    .hasSize(3);
            assertThat(cli.run("release", "dish:29", "--token", Stored.TOKEN, "-y")
                            .exit())
                    .isZero();

            int slot = cluster.slotOf(Stored.key("dish:1"));
            RedisServer owner = cluster.primaryOf(slot);
            RedisServer target = cluster.nodes().get((cluster.nodes().indexOf(owner) + 1) % 3);
            cluster.beginMigration(slot, target).move(Stored.key("dish:1"));
            assertThat(cli.run("list").names()).containsExactlyInAnyOrderElementsOf(NAMES.subList(0, 29));

            Cli withoutSlots = Cli.at(Stored.userOf("redis.md", seed));
            assertThat(withoutSlots.run("list").complaint(3)).contains("CLUSTER SLOTS");
            assertThat(withoutSlots.run("check").out()).contains("+cluster|slots", "not fit");

            RedisServer dead = cluster.nodes().get(2);
            dead.kill();
            assertThat(Cli.at(seed.uri()).run("list").complaint(3)).containsAnyOf(":" + dead.port(), "CLUSTERDOWN");
        }
    }

    @Test
    void onSentinelItUsesThePrimaryThatMostName() {
        try (RedisSentinels group = RedisSentinels.start(1);
                RedisServer replaced = RedisServer.start()) {
            Stored.hold(group.primary(), "dish:7");
            Stored.hold(replaced, "stale");
            RedisServer first = group.sentinels().get(0);
            Cli cli = Cli.at(group.sentinels().stream()
                    .map(sentinel -> "127.0.0.1:" + sentinel.port())
                    .collect(Collectors.joining(",", "redis-sentinel://", "#" + group.masterName())));

            assertThat(cli.run("check").out()).contains("ok    sentinels   3 of 3", "Set cdilock.replica-acks=1");
            assertThat(Cli.at(first.uri()).run("list").complaint(3)).contains("redis-sentinel://");
            assertThat(Cli.at(first.uri()).run("check").out()).contains("redis-sentinel://", "not fit");
            assertThat(Cli.at("redis-sentinel://127.0.0.1:" + replaced.port() + "#m")
                            .run("list")
                            .complaint(3))
                    .contains("start the URL with redis://");

            first.command("SENTINEL", "REMOVE", group.masterName());
            first.command("SENTINEL", "MONITOR", group.masterName(), "127.0.0.1", String.valueOf(replaced.port()), "2");

            assertThat(cli.run("list").names()).containsExactly("dish:7");
            assertThat(cli.run("check").out()).contains("WARN  sentinels   2 of 3");
        }
    }

    @Test
    void tlsNeedsItsSchemeAndItsCa(@TempDir Path folder) throws Exception {
        List<String> keytool =
                new ArrayList<>(List.of(Java.HOME.resolve("bin/keytool").toString(), "-genkeypair"));
        keytool.addAll(List.of("-keystore", "redis.p12", "-storepass", "changeit", "-keyalg", "EC"));
        keytool.addAll(List.of("-dname", "CN=redis", "-ext", "san=ip:127.0.0.1"));
        Program.outputOf(folder, keytool.toArray(String[]::new));
        char[] password = "changeit".toCharArray();
        KeyStore store = KeyStore.getInstance(folder.resolve("redis.p12").toFile(), password);
        String certificate =
                pem(folder, "CERTIFICATE", store.getCertificate("mykey").getEncoded());
        String key = pem(folder, "PRIVATE KEY", store.getKey("mykey", password).getEncoded());
        String port = String.valueOf(RedisServer.freePort());
        try (RedisServer redis = RedisServer.start(
                "--tls-port",
                port,
                "--tls-cert-file",
                certificate,
                "--tls-key-file",
                key,
                "--tls-auth-clients",
                "no")) {
            Stored.hold(redis, "dish:7");
            Cli cli = Cli.at("rediss://127.0.0.1:" + port);

            assertThat(Cli.at("redis://127.0.0.1:" + port).run("list").complaint(3))
                    .contains("rediss");
            assertThat(cli.run("list").complaint(3)).contains("CDILOCK_REDIS_CA_FILE");
            assertThat(cli.with("CDILOCK_REDIS_CA_FILE", certificate)
                            .run("list")
                            .names())
                    .containsExactly("dish:7");
            assertThat(cli.run("check").exit()).isZero();
        }
    }

    private static String pem(Path folder, String kind, byte[] content) throws IOException {
        String text = "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
                .formatted(kind, Base64.getMimeEncoder().encodeToString(content));
        return Files.writeString(Files.createTempFile(folder, "", ".pem"), text).toString();
    }
}
