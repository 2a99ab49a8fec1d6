package dev.cdilock.lab.faults;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.rig.Child;
import dev.cdilock.lab.rig.Environment;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Callers on virtual threads, in a JVM that has them. */
@Tag("wide")
@Isolated("ten thousand callers would starve the leases of other tests")
final class VirtualThreadsTest extends Faults {
    @Test
    void tenThousandVirtualThreadsOnTwoCarriersGetThroughASlowRedisWithoutPinning(@TempDir Path folder) {
        Path jdk = Environment.path("JDK25_HOME", "a JDK 25");
        RedisServer redis = scene.server();
        FaultProxy link = scene.proxy(redis);
        link.delay(ofMillis(20));

        Child child = scene.own(Child.start(
                jdk,
                List.of("-Djdk.virtualThreadScheduler.parallelism=2", "-Djdk.virtualThreadScheduler.maxPoolSize=2"),
                VirtualCrowd.class,
                "redis://127.0.0.1:" + link.port(),
                scene.prefix(),
                folder.resolve("pinning.jfr").toString()));

        assertThat(child.answer()).as("Java version").isEqualTo("25");
        assertThat(child.answer()).as("callers that got the lock").isEqualTo("10000");
        assertThat(child.answer()).as("where threads were pinned").isEqualTo("[on purpose]");
        assertThat(Site.of(redis).lockKeys(scene.prefix())).isEmpty();
    }

    /** An interrupt would close the socket under a virtual thread, and fail other callers' calls. */
    @Test
    void aLoneCallerReadsTheConnectionOnAPlatformThreadAndNeverOnAVirtualOne() {
        Path jdk = Environment.path("JDK25_HOME", "a JDK 25");
        RedisServer redis = scene.server();

        Child child = scene.own(Child.start(jdk, List.of(), LoneCaller.class, "" + redis.port(), scene.prefix()));

        assertThat(Integer.parseInt(child.answer()))
                .as("replies that a platform thread read itself")
                .isPositive();
        assertThat(Integer.parseInt(child.answer()))
                .as("replies that a virtual thread read itself")
                .isZero();
    }
}
