package dev.cdilock.internal.redis.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class UndeliveredPushTest {
    private static final String OFFER = "offer node.1 1 5 cdilock:{579}:lock:a";

    private final RedisServer redis = RedisServer.start();
    private final BareStore node = new BareStore(redis.port(), Duration.ofSeconds(5));

    @AfterEach
    void stop() {
        node.close();
        redis.close();
    }

    private void publish(String push) {
        String id = node.store.newId(BareStore.TERMS);
        redis.command("PUBLISH", "cdilock:node:" + id.substring(0, id.indexOf('.')), push);
    }

    private void assertMissedAndThenDelivers() {
        await().untilAsserted(() -> assertThat(node.pushes).contains("missed"));
        await().until(node.store::pushesArrive);
        assertThat(node.pushes).doesNotContain("offered");
        publish(OFFER);
        await().untilAsserted(() -> assertThat(node.pushes).contains("offered"));
    }

    @Test
    void aPushWhoseHandlerThrowsLeadsToMissedUntilThatReturns() {
        AtomicInteger calls = new AtomicInteger();
        node.onPush = push -> {
            if (calls.incrementAndGet() <= 3) {
                throw new OutOfMemoryError("made up");
            }
            return push;
        };

        publish(OFFER);

        assertMissedAndThenDelivers();
    }

    @Test
    void aPushThatCannotBeDecodedLeadsToMissed() {
        publish("offer with too few");

        assertMissedAndThenDelivers();
    }

    @Test
    void anErrorWhileAPushIsReadLeadsToMissedAndANewSubscription() {
        AtomicInteger reads = new AtomicInteger();
        node.onReply = reply -> {
            if (Thread.currentThread().getName().equals("cdilock-wake-ups") && reads.incrementAndGet() == 1) {
                throw new OutOfMemoryError("made up");
            }
            return reply;
        };

        publish("of a later release");

        assertMissedAndThenDelivers();
    }
}
