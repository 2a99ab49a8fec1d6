package dev.cdilock.internal.redis.transport;

import dev.cdilock.internal.time.ChildJvm;
import dev.cdilock.testkit.RedisServer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The store on a stack that is really full. */
@Tag("wide")
class ExhaustionTest {
    @TempDir
    Path folder;

    /** Interpreted code makes every call, so the overflow reaches each of them. */
    @Test
    void aBatchThatOverflowsBetweenTwoOthersGivesNoneOfThemAnothersReply() throws Exception {
        try (RedisServer redis = RedisServer.start()) {
            ChildJvm.assertPasses(folder, List.of("-Xint"), OverlapOnFullStack.class, "" + redis.port());
        }
    }
}
