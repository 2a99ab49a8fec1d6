package dev.cdilock.lab.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.LockBusyException;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.containers.harness.Scene;
import dev.cdilock.lab.containers.harness.Wars;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("wide")
@ExtendWith(OnServers.class)
class TwoWarsIT {
    @Test
    void twoWarsInOneServerExcludeEachOtherAndOutliveEachOther(Fleet fleet, Scene scene) throws Exception {
        Deployment main = fleet.first();
        String item = "items/" + scene.id();

        try (Deployment neighbour = main.node()
                .deploy(Wars.withUrl("neighbour", fleet.redis(), "items").config(Wars.LONG_GRACE))) {
            assertThat(main.call("jmx/count")).isEqualTo("2");
            scene.pauseAt("body");
            CompletableFuture<Reply> holder = main.start(item + "/use");
            scene.await("body", holder);

            assertThat(neighbour.call(item + "/at-once")).startsWith("threw " + LockBusyException.class.getName());
            assertThat(neighbour.start(item + "/uncaught").join().status()).isEqualTo(503);
            CompletableFuture<Reply> waiter = neighbour.start(item + "/when-free");
            scene.resume("body");

            assertThat(holder.join().body()).isEqualTo("returned done");
            assertThat(waiter.join().body()).isEqualTo("returned done");
        }

        assertThat(main.call(item + "/use")).isEqualTo("returned done");
        assertThat(main.call("jmx/count")).isEqualTo("1");
        assertThat(main.node().readiness().body()).contains("cdilock").doesNotContain("DOWN");
    }
}
