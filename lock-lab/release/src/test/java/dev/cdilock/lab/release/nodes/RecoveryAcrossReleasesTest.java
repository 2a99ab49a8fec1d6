package dev.cdilock.lab.release.nodes;

import static dev.cdilock.lab.release.nodes.Node.Mode.EXCLUSIVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.release.nodes.Node.Held;
import dev.cdilock.lab.release.nodes.Node.Holder;
import dev.cdilock.lab.release.nodes.Node.Request;
import dev.cdilock.testkit.RedisServer;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Both releases keep to one recovery window, whichever of them opens it. */
class RecoveryAcrossReleasesTest extends OnTwoNodes {
    @Test
    void aHolderKeepsItsLockThroughAnEmptyRestartAndTheOthersWaiterComesAfterIt() throws Exception {
        try (RedisServer redis = RedisServer.start();
                Node holding = nodes().startOn(redis, hereName);
                Node waiting = nodes().startOn(redis, thereName)) {
            Held holder = entered(holding.ask(request(EXCLUSIVE)));
            CompletableFuture<Held> waiter = waiting.ask(request(EXCLUSIVE));
            await().until(() -> holding.waiters(name) == 1);

            redis.restart();

            // A free name is granted only when the window has closed.
            entered(waiting.ask(Request.of("free", EXCLUSIVE))).release();
            assertThat(waiting.holders(name)).extracting(Holder::token).containsExactly(holder.token());
            assertThat(waiter).isNotDone();
            holder.release();
            Held next = entered(waiter);
            assertThat(next.token()).isGreaterThan(holder.token());
            next.release();
        }
    }
}
