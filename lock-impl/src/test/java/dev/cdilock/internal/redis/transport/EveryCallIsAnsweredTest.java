package dev.cdilock.internal.redis.transport;

import static dev.cdilock.internal.redis.transport.BareStore.LABEL;
import static dev.cdilock.internal.redis.transport.BareStore.LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cdilock.internal.store.Answer;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Merges;
import dev.cdilock.internal.store.Refusal;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EveryCallIsAnsweredTest {
    private final RedisServer redis = RedisServer.start();
    private final BareStore node = new BareStore(redis.port(), Duration.ofSeconds(1));

    @AfterEach
    void stop() {
        node.close();
        redis.close();
    }

    private static void assertMayHaveRun(Object answer) {
        assertThat(answer)
                .isInstanceOfSatisfying(
                        Failure.class,
                        failure -> assertThat(failure.mayHaveRun()).isTrue());
    }

    static Stream<Object> repliesThatNoScriptGives() {
        return Stream.of(new byte[] {'O', 'K'}, null, -1L, List.of(1L), Arrays.asList("a", "b", "c", "d"));
    }

    @ParameterizedTest
    @MethodSource("repliesThatNoScriptGives")
    void aReplyThatCannotBeDecodedFailsItsCall(Object nonsense) {
        node.onReply = reply -> reply instanceof Long ? nonsense : reply;
        Heard renewal = new Heard();
        Heard release = new Heard();

        assertMayHaveRun(node.acquire("a"));
        node.store
                .renew("a", new Renewal("node.1", 1, BareStore.TERMS, 0, false, Merges.NONE), LABEL, renewal)
                .sendWithin(LONG);
        assertMayHaveRun(renewal.await());
        node.store
                .release("a", node.store.newId(BareStore.TERMS), false, false, release)
                .sendWithin(LONG);
        assertMayHaveRun(release.await());

        node.onReply = reply -> reply;
        assertThat(node.acquire("a")).isInstanceOf(Refusal.class);
    }

    @Test
    void anAnswerThatThrowsIsFollowedByAFailureOnALibraryThreadUntilThatReturns() {
        assertThat(node.acquire("loads the script")).isInstanceOf(Long.class);
        List<String> failedOn = new CopyOnWriteArrayList<>();
        Heard fragile = new Heard() {
            @Override
            public void accept(Answer answer) {
                if (answer instanceof Answer.Granted) {
                    throw new StackOverflowError();
                }
                failedOn.add(Thread.currentThread().getName());
                if (failedOn.size() < 3) {
                    throw new OutOfMemoryError("made up");
                }
                super.accept(answer);
            }
        };
        Heard neighbour = new Heard();

        node.acquire("a", fragile);
        node.acquire("b", neighbour).sendWithin(LONG);

        assertMayHaveRun(fragile.await());
        assertThat(failedOn).hasSize(3).allMatch(name -> name.startsWith("cdilock-"));
        assertThat(neighbour.await()).isInstanceOf(Long.class);
    }

    /** A ping would send it too, so this takes a lane that nobody pings. */
    @Test
    void aCallIsSentEvenIfItsOutboxIsNeverUsed() {
        Heard answer = new Heard();
        try (LoneLane lone = new LoneLane(redis.port())) {
            lone.lane.add(LoneLane.ping(answer));

            lone.lane.watch(0, true);

            assertThat(answer.await()).isEqualTo("PONG");
        }
    }

    @Test
    void aCallForAClosedLaneFailsEvenIfItsOutboxIsNeverUsed() {
        Heard answer = new Heard();
        try (LoneLane lone = new LoneLane(redis.port())) {
            lone.lane.close();
            await().until(() -> lone.scheduler.pendingTimers() == 0);

            lone.lane.add(LoneLane.ping(answer));

            assertThat(answer.await())
                    .isInstanceOfSatisfying(
                            Failure.class,
                            failure -> assertThat(failure.mayHaveRun()).isFalse());
        }
    }

    @Test
    void aCallerThatNeverEndsItsTurnLosesItAndItsLateReplyDoesNotCount() throws InterruptedException {
        assertThat(node.acquire("loads the script")).isInstanceOf(Long.class);
        CompletableFuture<Heard> stuck = new CompletableFuture<>();
        CompletableFuture<Void> wake = new CompletableFuture<>();
        Heard[] latest = new Heard[1];
        Thread caller = new Thread(() -> {
            // A caller reads its own reply only if it finds the connection idle.
            for (int i = 0; !stuck.isDone(); i++) {
                latest[0] = new Heard();
                node.acquire("a" + i, latest[0]).sendWithin(LONG);
                latest[0].await();
            }
        });
        node.onReply = reply -> {
            if (Thread.currentThread().equals(caller) && reply instanceof Long) {
                stuck.complete(latest[0]);
                wake.join();
            }
            return reply;
        };
        caller.start();
        try {
            assertThat(stuck).succeedsWithin(Duration.ofSeconds(20));
            assertMayHaveRun(stuck.join().await());
            assertThat(node.acquire("b")).isInstanceOf(Long.class);
        } finally {
            wake.complete(null);
            caller.join();
        }

        assertThat(stuck.join().answers()).isOne();
        assertThat(node.acquire("b")).isInstanceOf(Refusal.class);
    }

    @Test
    void anErrorFromTheConnectionFactoryFailsTheCallAndTheNextOneWorks() {
        node.onConnect = () -> {
            throw new AssertionError("in the application's factory");
        };
        redis.command("CLIENT", "KILL", "TYPE", "normal");
        await().until(() -> node.acquire("a") instanceof Failure failure && failure.cause() instanceof AssertionError);

        node.onConnect = () -> {};

        await().until(() -> node.acquire("b") instanceof Refusal);
    }
}
