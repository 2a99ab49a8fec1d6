package dev.cdilock.lab.release.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.release.nodes.Node.Held;
import dev.cdilock.lab.release.nodes.Node.Mode;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Redis restarts empty during a rolling upgrade. The holder's node is the second to reach it. */
class RestartAcrossReleasesTest extends OnTwoNodes {
    @Test
    void theWindowThatOneOpensLetsTheOtherReclaim() throws ReflectiveOperationException {
        try (RedisServer redis = RedisServer.start();
                FaultProxy link = FaultProxy.to(redis.port());
                Node holders = nodes().startOn(URI.create("redis://127.0.0.1:" + link.port()), hereName);
                Node waiters = nodes().startOn(redis, thereName)) {
            Held holder = entered(holders.ask(request(Mode.EXCLUSIVE)));
            CompletableFuture<Held> waiter = waiters.ask(request(Mode.EXCLUSIVE));
            await().until(() -> holders.waiters(name) == 1);

            link.refuse();
            redis.restart();
            await().until(() -> redis.command("GET", "cdilock:{0}:primary:") != null);
            link.heal();

            await().ignoreExceptions().until(() -> waiter.isDone() || waiters.waiters(name) == 1);
            assertThat(waiter).isNotDone();
            assertThat(holder.isValid()).isTrue();
            holder.release();
            Held next = entered(waiter);
            assertThat(next.token()).isGreaterThan(holder.token());
            next.release();
        }
    }
}
