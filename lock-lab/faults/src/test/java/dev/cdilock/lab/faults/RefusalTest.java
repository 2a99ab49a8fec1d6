package dev.cdilock.lab.faults;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.SHORT_LEASE;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.HeldLease;
import dev.cdilock.LockRequest;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Client;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Wiring;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.function.UnaryOperator;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.RedisProtocol;

/** Redis answers, and says no. */
@Tag("protocol")
final class RefusalTest extends Faults {
    /** Longer than the test waits, for refusals that must not be retried. */
    private static final Duration FOR_EVER = ofMinutes(10);

    @Test
    void whenMemoryIsFullRenewalAndReleaseWorkAndNewLocksAreUnavailable() {
        RedisServer redis = scene.server("--maxmemory-policy", "noeviction");
        TestNode node = scene.node(redis).warmedUp();
        Caller alone = holding(node.named(DISH).lease(SHORT_LEASE));
        Caller reader = holding(node.named("book").shared().lease(SHORT_LEASE));
        Caller lastReader = holding(node.named("book").shared().lease(SHORT_LEASE));

        redis.command("CONFIG", "SET", "maxmemory", "1");
        assertThatThrownBy(() -> redis.command("SET", "anything", "more")).hasMessageContaining("OOM");

        throughout(SHORT_LEASE.multipliedBy(2), alone.awaitEntry()::ensureValid);
        assertUnavailable(node.named("new").maxWait(FOR_EVER), "OOM");
        reader.release();
        await("the count of readers")
                .untilAsserted(() -> assertThat(node.holders("book")).hasSize(1));
        lastReader.release();
        alone.release();
        assertThat(redis.command("EXISTS", scene.key(DISH), scene.key("book"))).isEqualTo(0L);
        redis.command("CONFIG", "SET", "maxmemory", "0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"allkeys-lru", "volatile-ttl"})
    void anEvictingPolicyFailsTheStartUnlessItIsAllowed(String policy) {
        RedisServer redis = scene.server("--maxmemory", "100mb", "--maxmemory-policy", policy);

        assertThatThrownBy(() -> scene.node(redis))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll(policy, "noeviction", "cdilock.allow-eviction");
        scene.node(redis, settings -> settings.withAllowEviction(true)).warmedUp();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 200})
    void aNewPrimaryThatMayEvictGrantsNothingUntilItsPolicyIsMended(int windowMillis) {
        scene.allowTombstones();
        RedisServer redis = scene.server("--maxmemory", "100mb", "--maxmemory-policy", "volatile-lru");
        redis.command("CONFIG", "SET", "maxmemory-policy", "noeviction");
        TestNode node = scene.node(redis, settings -> settings.withRecoveryWindow(Duration.ofMillis(windowMillis)));

        redis.restart();

        await("the refusal").until(() -> scene.warnings().toString().contains("volatile-lru"));
        assertUnavailable(node.named(DISH).maxWait(FOR_EVER), "noeviction");
        assertThat(node.isReady()).isFalse();
        redis.command("CONFIG", "SET", "maxmemory-policy", "noeviction");
        await("readiness").until(node::isReady);
        node.warmedUp();
    }

    @ParameterizedTest
    @CsvSource({"JEDIS_POOL, RESP2", "JEDIS_POOL, RESP3", "URL,"})
    void aWrongPasswordIsUnavailableAndAppearsNowhere(Client client, RedisProtocol protocol) {
        RedisServer redis = scene.server("--requirepass", "right");
        JedisClientConfig config = new Wiring(client, protocol)
                .config()
                .user("default")
                .password("hunter2")
                .build();
        TestNode node = scene.node(Site.of(redis), client, config, UnaryOperator.identity());

        Throwable refusal = assertUnavailable(node.named(DISH).maxWait(FOR_EVER), "WRONGPASS");

        assertThat(Throwables.getStackTrace(refusal)).doesNotContain("hunter2");
        assertThat(scene.warnings()).noneMatch(warning -> warning.contains("hunter2"));
    }

    @Test
    void aReadOnlyReplicaIsUnavailableEvenWhereTheLockIsHeld() {
        RedisServer primary = scene.server();
        RedisServer replica = scene.own(RedisServer.startReplicaOf(primary));
        Caller holder = holding(scene.node(primary).named(DISH));
        await("replication")
                .until(() -> replica.command("EXISTS", scene.key(DISH)).equals(1L));
        TestNode misdirected = scene.node(replica, Faults::defaultGrace);

        assertUnavailable(misdirected.named("free").maxWait(ofSeconds(1)), "READONLY");
        assertUnavailable(misdirected.named(DISH).maxWait(ofSeconds(1)), "READONLY");
        assertUnavailable(misdirected.named(DISH).maxWait(Duration.ZERO), "READONLY");

        holder.release();
        misdirected.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"SET", "SADD", "RPUSH"})
    void aForeignValueUnderTheKeyIsUnavailableAndIsLeftAlone(String write) {
        RedisServer redis = scene.server();
        redis.command(write, scene.key(DISH), "somebody else's");
        Object before = redis.command("DUMP", scene.key(DISH));
        TestNode node = scene.node(redis);

        assertUnavailable(node.named(DISH).maxWait(FOR_EVER), "foreign value");

        assertThat(node.isFree("another dish")).isTrue();
        assertThat(redis.command("DUMP", scene.key(DISH))).isEqualTo(before);
        node.assertIdle();
        redis.command("DEL", scene.key(DISH));
    }

    @Test
    void aFormatFromALaterReleaseIsUnavailableAndIsLeftAlone() {
        RedisServer redis = scene.server();
        TestNode node = scene.node(redis);
        String later;
        try (HeldLease lease = node.named(DISH).acquire()) {
            lease.ensureValid();
            later = redis.command("GET", scene.key(DISH)).toString().replaceFirst("^1\n", "2\n");
        }
        redis.command("SET", scene.key(DISH), later);

        for (Mode mode : Mode.values()) {
            assertThat(asking(mode, mode.request(node, DISH)).awaitRefusal())
                    .isInstanceOf(LockUnavailableException.class)
                    .hasMessageContaining("format");
        }

        node.assertIdle();
        assertThat(redis.command("GET", scene.key(DISH))).isEqualTo(later);
        redis.command("DEL", scene.key(DISH));
    }

    private static Throwable assertUnavailable(LockRequest request, String cause) {
        Throwable refusal = asking(request).awaitRefusal();
        assertThat(refusal).isInstanceOf(LockUnavailableException.class).hasMessageContaining(cause);
        return refusal;
    }
}
