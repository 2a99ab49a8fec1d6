package dev.cdilock.internal.redis;

import static dev.cdilock.internal.redis.BareStore.LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.store.Refusal;
import dev.cdilock.internal.time.FullStack;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A program of {@link ExhaustionTest}. It makes a node's first calls with no stack left, and then with a little more each
 * time, until they have long had enough. The grace is so long that no timeout can make up for a lost call.
 */
final class StoreOnFullStack {
    private StoreOnFullStack() {}

    public static void main(String[] arguments) {
        BareStore node = new BareStore(Integer.parseInt(arguments[0]), Duration.ofSeconds(25));
        // Loading classes may take the first pass more stack than a round trip does.
        int failures = overflowEverywhere(node, "first") + overflowEverywhere(node, "later");
        assertThat(failures).as("round trips that overflowed").isPositive();
    }

    private static int overflowEverywhere(BareStore node, String pass) {
        List<Heard> queued = new ArrayList<>();
        List<Heard> notQueued = new ArrayList<>();
        int failures = 0;
        for (int spare = 0, grantsInARow = 0; grantsInARow < 100; spare++) {
            assertThat(spare).as("spare frames").isLessThan(5_000);
            String name = pass + spare;
            Heard answer = new Heard();
            Outbox[] outbox = new Outbox[1];
            Throwable thrown = FullStack.run(spare, () -> {
                outbox[0] = node.acquire(name, answer);
                outbox[0].sendWithin(LONG);
            });
            assertThat(thrown instanceof LinkageError)
                    .as("a class is broken: %s", thrown)
                    .isFalse();
            if (outbox[0] == null) {
                notQueued.add(answer);
                continue;
            }
            queued.add(answer);
            Object first = answer.await();
            Object second = node.acquire(name);
            while (second instanceof Failure failure) {
                // It may have shared the connection that is being replaced.
                assertThat(failure.cause()).isInstanceOf(StackOverflowError.class);
                second = node.acquire(name);
            }
            if (first instanceof Failure failure) {
                assertThat(failure.mayHaveRun()).isTrue();
                failures++;
                grantsInARow = 0;
            } else {
                assertThat(first).isInstanceOf(Long.class);
                assertThat(second).isInstanceOf(Refusal.class);
                grantsInARow++;
            }
        }
        assertThat(notQueued).isNotEmpty().allMatch(answer -> answer.answers() == 0);
        assertThat(queued).allMatch(answer -> answer.answers() == 1);
        return failures;
    }
}
