package dev.cdilock.internal.redis.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.internal.store.Terms;
import dev.cdilock.testkit.RedisServer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReclaimScriptTest {
    @ParameterizedTest
    @CsvSource({"later.2, true", "later.2/5000, false"})
    void aReclaimDisplacesALaterOfferUnlessItsNodeMayBeInsideAlready(String waiter, boolean isReclaimed) {
        try (RedisServer server = RedisServer.start();
                ClockedScripts scripts = new ClockedScripts(server)) {
            scripts.acquire("later.1", 1, Terms.EXCLUSIVE, 5_000, 0);
            scripts.acquire(waiter, 1, Terms.EXCLUSIVE, 5_000, 0);
            scripts.release("later.1", false, false);

            assertThat(scripts.reclaim("earlier.1", 1, new Terms(Terms.EXCLUSIVE, 5_000, 0), 0, Long.MAX_VALUE))
                    .isEqualTo(isReclaimed);
        }
    }
}
