package dev.cdilock.internal.engine;

import dev.cdilock.internal.time.ChildJvm;
import dev.cdilock.testkit.RedisServer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A whole node on a stack and a heap that are really full. The simulation tries far more places with a made-up error. */
class ExhaustedNodeTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"-Xint", "-Xmixed"})
    void aRunawayRecursionThatTakesLocksLeavesNoneHeld(String mode) throws Exception {
        try (RedisServer redis = RedisServer.start()) {
            ChildJvm.assertPasses(
                    folder, List.of(mode), RunawayRecursion.class, redis.uri().toString());
        }
    }

    @Test
    void afterAFullHeapEachLeaseIsRenewedOrReportedLostAndNewCallsWork() throws Exception {
        try (RedisServer redis = RedisServer.start()) {
            ChildJvm.assertPasses(
                    folder,
                    List.of("-Xmx64m"),
                    NodeOnFullHeap.class,
                    redis.uri().toString());
        }
    }
}
