package dev.cdilock.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.LockRequest;
import dev.cdilock.internal.time.FullStack;
import dev.cdilock.redis.RedisLocks;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** A program of {@link ExhaustedNodeTest}. A node's first calls have no stack left, and then a little more each time. */
final class FirstCallOnFullStack {
    private FirstCallOnFullStack() {}

    public static void main(String[] arguments) {
        try (RedisLocks locks = RedisLocks.builder(URI.create(arguments[0])).build()) {
            AtomicInteger ran = new AtomicInteger();
            LockRequest.Task<RuntimeException> body = lease -> ran.incrementAndGet();
            int overflows = 0;
            for (int spare = 0; ran.get() < 20; spare += 3) {
                assertThat(spare).as("spare frames").isLessThan(20_000);
                LockRequest request = locks.named("name " + spare).maxWait(Duration.ZERO);
                Throwable thrown = FullStack.run(spare, () -> request.run(body));
                assertThat(thrown instanceof NoClassDefFoundError)
                        .as("%s", thrown)
                        .isFalse();
                overflows += thrown instanceof StackOverflowError ? 1 : 0;
            }
            assertThat(overflows).isPositive();
            locks.named("afterwards").run(body);
        }
        System.out.println("passed");
    }
}
