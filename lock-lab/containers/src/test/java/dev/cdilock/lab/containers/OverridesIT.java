package dev.cdilock.lab.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.containers.harness.Aside;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.containers.harness.Scene;
import dev.cdilock.lab.containers.harness.Wars;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** An application that turns the readiness check off and maps lock failures itself. */
@ExtendWith(OnServers.class)
@Aside
@Tag("wide")
class OverridesIT {
    private static Deployment app;
    private static RedisServer redis;

    @BeforeAll
    static void deployWhileRedisIsDown(Fleet fleet) throws IOException {
        redis = RedisServer.start();
        redis.kill();
        app = fleet.spare()
                .deploy(Wars.withPool("overrides", redis, "items", "mapper").config("cdilock.readiness=false"));
    }

    @AfterAll
    static void undeploy() throws IOException {
        app.close();
        redis.close();
    }

    @Test
    void theServerIsReadyThoughRedisIsDown(Scene scene) {
        assertThat(app.call("items/" + scene.id() + "/at-once")).contains(LockUnavailableException.class.getName());

        Reply readiness = app.node().readiness();
        assertThat(readiness.status()).as(readiness.body()).isEqualTo(200);
    }

    @Test
    void theApplicationsOwnMapperWins(Scene scene) {
        Reply reply = app.start("items/" + scene.id() + "/uncaught").join();

        assertThat(reply.status()).isEqualTo(423);
        assertThat(reply.body()).isEqualTo("the application's own answer");
    }
}
