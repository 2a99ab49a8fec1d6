package dev.cdilock.lab.managed;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Scene;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Waits;
import dev.cdilock.lab.support.ChildProcess;
import dev.cdilock.lab.support.Ports;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Debian's {@code nutcracker} before two servers. It hangs up on every command that it does not know. */
@Tag("wide")
final class TwemproxyTest {
    @RegisterExtension
    final Scene scene = new Scene();

    @TempDir
    Path folder;

    @Test
    void everyModeWorksByUrlAndEachNodeWarnsOnceThatItPolls() throws IOException {
        List<RedisServer> shards = List.of(scene.server(), scene.server());
        URI url = twemproxy(shards);
        Site site = new Site(Site.of(shards.get(0)).topology(), Set.of(), "", () -> shards);
        TestNode here = scene.node(site, url, UnaryOperator.identity());
        TestNode there = scene.node(site, url, settings -> settings.withRecoveryWindow(Duration.ZERO));

        for (int number = 0; number < 40; number++) {
            there.named("dish" + number).tryAcquire().orElseThrow().close();
        }
        for (Mode mode : Mode.values()) {
            Caller holder = holding(here.named(mode.name()).lease(Waits.SHORT_LEASE));
            Caller waiter = asking(mode, mode.request(there, mode.name()));
            here.awaitQueued(mode.name(), 1);
            assertThat(waiter.hasEntered()).isFalse();
            holder.release();
            waiter.release();
        }

        assertThat(site.onEveryPrimary("KEYS", "*:token:")).noneMatch(List.of()::equals);
        assertThat(here.isReady()).isTrue();
        scene.awaitWarnings(3);
        throughout(
                ofSeconds(2),
                () -> assertThat(scene.warnings())
                        .hasSize(3)
                        .satisfiesOnlyOnce(warning -> assertThat(warning).contains("not recovered"))
                        .filteredOn(warning -> warning.contains("waiters poll"))
                        .hasSize(2));
    }

    @Test
    void replicaAcksFailsTheStart() throws IOException {
        RedisServer redis = scene.server();
        URI url = twemproxy(List.of(redis));

        assertThatIllegalStateException()
                .isThrownBy(() -> scene.node(Site.of(redis), url, settings -> settings.withReplicaAcks(1)))
                .withMessageContaining("cdilock.replica-acks");
    }

    private URI twemproxy(List<RedisServer> shards) throws IOException {
        int port = Ports.free();
        String servers = shards.stream()
                .map(shard -> "    - 127.0.0.1:" + shard.port() + ":1\n")
                .collect(joining());
        Path config = Files.writeString(folder.resolve("nutcracker.yml"), """
                locks:
                  listen: 127.0.0.1:%d
                  redis: true
                  hash: murmur
                  hash_tag: "{}"
                  auto_eject_hosts: false
                  servers:
                %s""".formatted(port, servers));
        String program = Files.exists(Path.of("/usr/sbin/nutcracker")) ? "/usr/sbin/nutcracker" : "nutcracker";
        ProcessBuilder command =
                new ProcessBuilder(program, "-c", config.toString(), "-a", "127.0.0.1", "-s", "" + Ports.free());
        scene.own(new ChildProcess(command, folder.resolve("log")));
        await("nutcracker to listen")
                .ignoreExceptions()
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
        return URI.create("redis://127.0.0.1:" + port);
    }
}
