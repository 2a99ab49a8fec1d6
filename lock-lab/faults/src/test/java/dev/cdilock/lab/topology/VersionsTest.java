package dev.cdilock.lab.topology;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.rig.Scene;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;

/** A run that claims another server or another Jedis really has it. The build names both for each run. */
@Tag("protocol")
final class VersionsTest {
    @RegisterExtension
    final Scene scene = new Scene();

    @Test
    void theServerAndJedisAreTheOnesThatThisRunNames() {
        String server = scene.server().command("INFO", "server").toString();
        String jedis =
                Jedis.class.getProtectionDomain().getCodeSource().getLocation().getPath();

        assertThat(server).contains(System.getProperty("cdilock.lab.server-version", "redis_version:"));
        assertThat(jedis).contains("jedis-" + System.getProperty("cdilock.lab.jedis-version", ""));
    }
}
