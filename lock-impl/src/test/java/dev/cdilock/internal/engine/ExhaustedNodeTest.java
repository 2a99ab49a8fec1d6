package dev.cdilock.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.support.Java;
import dev.cdilock.lab.support.Program;
import dev.cdilock.testkit.RedisServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A whole node on a stack and a heap that are really full. The simulation tries far more places with a made-up error. */
@Tag("wide")
class ExhaustedNodeTest {
    @Test
    void aRunawayRecursionThatTakesLocksLeavesNoneHeld() throws Exception {
        recurse("-Xmixed");
    }

    /** Interpreted code makes every call, so the overflow strikes elsewhere. */
    @Test
    void theSameHoldsWithoutTheCompiler() throws Exception {
        recurse("-Xint");
    }

    private void recurse(String mode) throws Exception {
        try (RedisServer redis = RedisServer.start()) {
            assertThat(Program.outputOf(Java.plain()
                            .options("-XX:+UseSerialGC", mode)
                            .main(RunawayRecursion.class, redis.uri().toString())))
                    .contains("passed");
        }
    }

    @Test
    void afterAFullHeapEachLeaseIsRenewedOrReportedLostAndNewCallsWork() throws Exception {
        try (RedisServer redis = RedisServer.start()) {
            assertThat(Program.outputOf(Java.plain()
                            .options("-XX:+UseSerialGC", "-Xmx64m")
                            .main(NodeOnFullHeap.class, redis.uri().toString())))
                    .contains("passed");
        }
    }
}
