package dev.cdilock.internal.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.Lease;
import dev.cdilock.LockRequest;
import dev.cdilock.lab.support.Java;
import dev.cdilock.lab.support.Program;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.testkit.RedisServer;
import java.net.URI;
import org.junit.jupiter.api.Test;

class FirstCallTest {
    private static final String STARTED = "The node has started";

    @Test
    void aNodesFirstCallsRunNoInitialiserOfTheLibrarys() {
        try (RedisServer redis = RedisServer.start()) {
            String log = Program.outputOf(Java.plain()
                    .options("-Xlog:class+init=info")
                    .main(Calls.class, redis.uri().toString()));

            assertThat(log.substring(log.indexOf(STARTED))
                            .lines()
                            .filter(line -> line.contains("Initializing 'dev/cdilock")))
                    .as("the classes that were first used after the start")
                    .isNotEmpty()
                    .allMatch(line -> line.contains("(no method)"));
        }
    }

    static final class Calls {
        public static void main(String[] arguments) {
            try (RedisLocks locks = RedisLocks.builder(URI.create(arguments[0])).build()) {
                System.out.println(STARTED);
                LockRequest request = locks.named("a");
                request.run(Lease::ensureValid);
                request.shared().acquireAsync().toCompletableFuture().join().close();
            }
        }
    }
}
