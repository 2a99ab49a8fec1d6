package dev.cdilock.internal.redis.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cdilock.HeldLease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CombinedCallsTest {

    private final RedisServer redis = RedisServer.start();
    private final FaultProxy proxy = FaultProxy.to(redis.port());

    @AfterEach
    void stop() {
        proxy.close();
        redis.close();
    }

    private static boolean isCombined(List<String> command) {
        return command.get(0).startsWith("EVAL") && Integer.parseInt(command.get(2)) > 2;
    }

    private RedisLocks node() {
        proxy.record();
        return RedisLocks.builder(URI.create("redis://127.0.0.1:" + proxy.port()))
                .build();
    }

    private static List<CompletableFuture<HeldLease>> burst(RedisLocks locks, String prefix, Duration maxWait) {
        return IntStream.range(0, 100)
                .mapToObj(i ->
                        locks.named(prefix + i).maxWait(maxWait).acquireAsync().toCompletableFuture())
                .toList();
    }

    private static void takeAndRelease(RedisLocks locks) {
        List<HeldLease> leases = burst(locks, "free", Duration.ofSeconds(20)).stream()
                .map(CompletableFuture::join)
                .toList();
        assertThat(leases).allMatch(HeldLease::isValid);
        leases.forEach(HeldLease::close);
    }

    private long combinedRuns() {
        return proxy.commands().stream().filter(CombinedCallsTest::isCombined).count();
    }

    private void awaitMerging(RedisLocks locks) {
        await().atMost(Duration.ofSeconds(30)).until(() -> {
            takeAndRelease(locks);
            return proxy.commands().stream().anyMatch(CombinedCallsTest::isCombined);
        });
    }

    @Test
    void eachCallOfACombinedRunGetsItsOwnAnswer() {
        try (RedisLocks other = RedisLocks.builder(redis.uri()).build();
                RedisLocks locks = node();
                HeldLease taken = other.named("n50").acquire()) {
            awaitMerging(locks);
            Keys keys = new Keys("cdilock");
            redis.command("SET", Replies.text(keys.of("n60").lock().getRaw()), "foreign");
            redis.command("SET", Replies.text(keys.of("n70").counter().getRaw()), "foreign");
            redis.command("SCRIPT", "FLUSH");

            List<CompletableFuture<HeldLease>> answers = burst(locks, "n", Duration.ofSeconds(1));

            for (int i = 0; i < answers.size(); i++) {
                Object outcome = answers.get(i)
                        .handle((lease, refusal) -> lease != null ? lease : refusal)
                        .join();
                assertThat(outcome)
                        .as("n" + i)
                        .isInstanceOf(
                                i == 50
                                        ? LockBusyException.class
                                        : i == 60 || i == 70 ? LockUnavailableException.class : HeldLease.class);
                if (outcome instanceof HeldLease lease) {
                    assertThat(other.inspector()
                                    .find("n" + i)
                                    .orElseThrow()
                                    .holders()
                                    .get(0)
                                    .token())
                            .isEqualTo(lease.fencingToken());
                    lease.close();
                }
            }
            assertThat(taken.isValid()).isTrue();
        }
    }

    @Test
    void aServerThatRefusesCombinedRunsGetsTheCallsOneByOne() {
        proxy.failAll(CombinedCallsTest::isCombined, "CROSSSLOT Keys in request don't hash to the same slot");
        try (RedisLocks locks = node()) {
            awaitMerging(locks);
            long refused = combinedRuns();

            takeAndRelease(locks);
            assertThat(proxy.commands())
                    .filteredOn(CombinedCallsTest::isCombined)
                    .hasSize((int) refused);
        }
    }

    @Test
    void aServerThatWasLoadingGetsCombinedRunsAgain() {
        try (RedisLocks locks = node()) {
            awaitMerging(locks);
            proxy.failAll(CombinedCallsTest::isCombined, "LOADING Redis is loading the dataset in memory");
            long served = combinedRuns();
            List<CompletableFuture<HeldLease>> asked = new ArrayList<>();
            await().atMost(Duration.ofSeconds(30)).until(() -> {
                asked.addAll(burst(locks, asked.size() + "-", Duration.ofMinutes(1)));
                // The last one counted may not have been refused yet.
                return combinedRuns() > served + 1;
            });
            proxy.heal();
            asked.forEach(lease -> lease.join().close());
            long refused = combinedRuns();

            await().atMost(Duration.ofSeconds(30)).until(() -> {
                takeAndRelease(locks);
                return combinedRuns() > refused;
            });
        }
    }

    @Test
    void aProxyThatMayShardIsNeverSentTheKeysOfSeveralLocks() {
        proxy.failAll(FaultProxy.command("SUBSCRIBE"), "ERR unsupported command");
        try (RedisLocks locks = node()) {
            for (int round = 0; round < 5; round++) {
                takeAndRelease(locks);
            }
            assertThat(proxy.commands()).isNotEmpty().noneMatch(CombinedCallsTest::isCombined);
        }
    }
}
