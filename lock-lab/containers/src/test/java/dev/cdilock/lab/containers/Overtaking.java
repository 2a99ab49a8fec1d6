package dev.cdilock.lab.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.containers.harness.Database;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.Pair;
import dev.cdilock.lab.containers.harness.Patience;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.containers.harness.Scene;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/**
 * A holder that has read a counter stalls and loses its key unawares. Its successor on the other node reads the same
 * value, and then both go on, in one order and in the other.
 *
 * @param resource where the application's paths start; the counter's id, the caller and the route follow
 */
record Overtaking(Fleet fleet, Pair nodes, Database database, String resource) {
    static final String IN_THE_BODY = "has-read";
    static final String IN_THE_COMMIT = "commits";

    private record Result(List<String> replies, int total) {}

    void assertLosesNothing(String stall, String route) throws Exception {
        assertLosesNothing(stall, route, route);
    }

    void assertLosesNothing(String stall, String staleRoute, String nextRoute) throws Exception {
        for (boolean staleFirst : new boolean[] {true, false}) {
            Result result = run(stall, staleRoute, nextRoute, staleFirst);

            assertThat(result.replies)
                    .as("%s stalls at %s, and goes on first: %s", staleRoute, stall, staleFirst)
                    .satisfiesExactlyInAnyOrder(
                            reply -> assertThat(reply).isEqualTo("returned 1"),
                            reply -> assertThat(reply).startsWith("threw "));
            assertThat(result.total).isOne();
        }
    }

    void assertLosesAnUpdate(String stall, String route) throws Exception {
        assertThat(run(stall, route, route, false))
                .as("%s stalls at %s", route, stall)
                .isEqualTo(new Result(List.of("returned 1", "returned 1"), 1));
    }

    private Result run(String stall, String staleRoute, String nextRoute, boolean staleFirst) throws Exception {
        try (Scene scene = fleet.scene(UUID.randomUUID().toString())) {
            database.createCounter(scene.id());
            CompletableFuture<Reply> stale = paused(scene, nodes.first(), "stale", stall, staleRoute);
            List<?> keys = (List<?>) fleet.redis().command("KEYS", "cdilock:*:lock:till:" + scene.id());
            fleet.redis().command("DEL", (String) keys.get(0));
            CompletableFuture<Reply> next = paused(scene, nodes.second(), "next", IN_THE_BODY, nextRoute);

            if (!staleFirst) {
                scene.resume("next-" + IN_THE_BODY);
                Patience.await("the successor ends or waits for a row")
                        .until(() -> next.isDone() || database.isARowAwaited());
            }
            scene.resume("stale-" + stall);
            String staleReply = stale.join().body();
            scene.resume("next-" + IN_THE_BODY);
            return new Result(List.of(staleReply, next.join().body()), database.total(scene.id()));
        }
    }

    private CompletableFuture<Reply> paused(Scene scene, Deployment node, String caller, String point, String route)
            throws IOException {
        scene.pauseAt(caller + "-" + point);
        CompletableFuture<Reply> call = node.start(String.join("/", resource, scene.id(), caller, route));
        scene.await(caller + "-" + point, call);
        return call;
    }
}
