package dev.cdilock.internal.redis.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cdilock.HeldLease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockInspector.LockInfo;
import dev.cdilock.LockRequest;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Several names in one run of the script, on a real Redis. */
class NamesInOrderTest {
    private final RedisServer redis = RedisServer.start();
    private final FaultProxy proxy = FaultProxy.to(redis.port());
    private final RedisLocks here =
            RedisLocks.builder(URI.create("redis://127.0.0.1:" + proxy.port())).build();
    private final RedisLocks there = RedisLocks.builder(redis.uri()).build();

    @BeforeEach
    void awaitTheSubscription() {
        proxy.record();
        await().pollDelay(Duration.ZERO).until(() -> {
            here.named("x", "y").acquire().close();
            return proxy.commands().stream().anyMatch(NamesInOrderTest::isInOrder);
        });
    }

    @AfterEach
    void stop() {
        here.close();
        there.close();
        proxy.close();
        redis.close();
    }

    private static boolean isInOrder(List<String> command) {
        return command.get(command.size() - 1).equals("in-order");
    }

    private static String[] names(String start, int count) {
        return IntStream.range(0, count).mapToObj(i -> start + i).toArray(String[]::new);
    }

    private Stream<List<String>> commandsOn(String name) {
        return proxy.commands().stream()
                .filter(command -> command.stream().anyMatch(word -> word.contains(":lock:" + name)));
    }

    private int holders(String name) {
        return there.inspector().find(name).map(lock -> lock.holders().size()).orElse(0);
    }

    @Test
    void twentyFreeNamesAreOneCommandInEveryMode() {
        List<LockRequest> requests = List.of(
                here.named(names("plain", 20)),
                here.named(names("shared", 20)).shared(),
                here.named(names("permits", 20)).permits(5).take(2),
                here.named(names("fair", 20)).fair());

        List<HeldLease> leases = requests.stream().map(LockRequest::acquire).toList();

        for (String start : List.of("plain", "shared", "permits", "fair")) {
            assertThat(commandsOn(start)).hasSize(1);
            assertThat(names(start, 20)).allMatch(name -> holders(name) == (start.equals("permits") ? 2 : 1));
        }
        leases.forEach(HeldLease::close);
        assertThat(there.inspector().list("", 1_000).locks()).isEmpty();
    }

    @Test
    void theyAreReleasedTogether() {
        // The lane's own thread may be sending something else, and then takes the first few along.
        await().pollDelay(Duration.ZERO).until(() -> {
            long before = commandsOn("dish").count();
            here.named(names("dish", 20)).acquire().close();
            return commandsOn("dish").count() - before == 2;
        });
    }

    @Test
    void noNameBehindABusyOneIsTaken() {
        HeldLease busy = there.named("b").acquire();
        CompletableFuture<HeldLease> all =
                here.named("a", "b", "c").acquireAsync().toCompletableFuture();
        await().until(() -> there.inspector().find("b").map(LockInfo::waiters).orElse(0) == 1);

        assertThat(holders("a")).isOne();
        there.named("c").maxWait(Duration.ZERO).acquire().close();
        busy.close();

        try (HeldLease lease = all.join()) {
            assertThat(there.inspector()
                            .find("c")
                            .orElseThrow()
                            .holders()
                            .get(0)
                            .token())
                    .isEqualTo(lease.fencingToken("c"));
        }
    }

    @Test
    void ofTwoCallersThatAskOnceForTheSameNamesOneWins() {
        for (int round = 0; round < 100; round++) {
            String[] names = names(round + ":", 5);
            List<CompletableFuture<HeldLease>> both = Stream.of(here, there)
                    .map(node -> node.named(names)
                            .maxWait(Duration.ZERO)
                            .acquireAsync()
                            .toCompletableFuture())
                    .toList();

            List<Object> outcomes = both.stream()
                    .map(each -> each.<Object>handle((lease, refusal) -> lease != null ? lease : refusal)
                            .join())
                    .toList();

            assertThat(outcomes).filteredOn(LockBusyException.class::isInstance).hasSize(1);
            assertThat(outcomes)
                    .filteredOn(HeldLease.class::isInstance)
                    .singleElement()
                    .satisfies(lease -> ((HeldLease) lease).close());
        }
    }

    @Test
    void aForgottenScriptDoesNotSendTheLaterNamesAhead() {
        try (HeldLease unused = there.named("a").acquire()) {
            redis.command("SCRIPT", "FLUSH");

            assertThatThrownBy(() ->
                            here.named("a", "b").maxWait(Duration.ofMillis(100)).acquire())
                    .isInstanceOf(LockBusyException.class);

            assertThat(commandsOn("b")).allMatch(NamesInOrderTest::isInOrder);
        }
    }

    @Test
    void aForeignValueFailsTheCallByItsNameAndLeavesNothingHeld() {
        redis.command("SET", Replies.text(new Keys("cdilock").of("b").lock().getRaw()), "foreign");

        assertThatThrownBy(() -> here.named("a", "b", "c").acquire())
                .isInstanceOf(LockUnavailableException.class)
                .hasMessageContainingAll("\"b\"", "foreign value");

        assertThat(List.of(holders("a"), holders("c"))).containsOnly(0);
    }

    @Test
    void aServerThatRefusesSuchARunGetsTheNamesOneByOne() {
        proxy.failAll(NamesInOrderTest::isInOrder, "CROSSSLOT Keys in request don't hash to the same slot");

        try (HeldLease unused = here.named("a", "b", "c").acquire()) {
            assertThat(List.of(holders("a"), holders("b"), holders("c"))).containsOnly(1);
        }
    }

    @Test
    void aThousandOfTheLongestNamesAreTaken() {
        String[] names = names("n".repeat(1_020), 1_000);

        try (HeldLease unused = here.named(names).acquire()) {
            assertThat(List.of(holders(names[0]), holders(names[999]))).containsOnly(1);
        }
    }
}
