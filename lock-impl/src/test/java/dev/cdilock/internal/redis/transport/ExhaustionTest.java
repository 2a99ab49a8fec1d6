package dev.cdilock.internal.redis.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.support.Java;
import dev.cdilock.lab.support.Program;
import dev.cdilock.testkit.RedisServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The store on a stack that is really full. */
@Tag("wide")
class ExhaustionTest {
    /** Interpreted code makes every call, so the overflow reaches each of them. */
    @Test
    void aBatchThatOverflowsBetweenTwoOthersGivesNoneOfThemAnothersReply() throws Exception {
        try (RedisServer redis = RedisServer.start()) {
            assertThat(Program.outputOf(Java.plain()
                            .options("-XX:+UseSerialGC", "-Xint")
                            .main(OverlapOnFullStack.class, "" + redis.port())))
                    .contains("passed");
        }
    }
}
