package dev.cdilock.internal.redis.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.internal.memory.MemoryRedis;
import dev.cdilock.internal.store.Answer;
import dev.cdilock.internal.store.Demand;
import dev.cdilock.internal.store.Merges;
import dev.cdilock.internal.store.Refusal;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Terms;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The simulation and the in-memory locks are like the product only while their Redis does what the scripts do. */
class MemoryRedisModelTest {
    private static final RedisServer SERVER = RedisServer.start();
    private static final int[][] MIXES = {{0, 0, 0, 1, 1, 2, 3, 3}, {1, 1, 1, 1, 1, 1, 0, 2}, {1}, {0, 8, 8, 8, 8, 8}};

    private final List<Bid> bids = new ArrayList<>();
    private final List<String> pushes = new ArrayList<>();
    private ClockedScripts scripts;
    private MemoryRedis model;
    private long lastTokenBase;

    private static final class Bid {
        String id;
        Terms terms;
        boolean isTicketed;
        int merges;
        int attempts;
        long tokenBase;
    }

    @AfterAll
    static void stop() {
        SERVER.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void anyCallsInAnyOrderGetTheSameRepliesPushesAndValue(int seed) {
        Random random = new Random(seed);
        try (ClockedScripts opened = new ClockedScripts(SERVER)) {
            scripts = opened;
            model = new MemoryRedis(() -> scripts.millis() * 1_000, this::record);
            int pushed = 0;
            for (int step = 0; step < 2_000; step++) {
                step(random, seed, step);
                assertThat(model.entries("a"))
                        .as("the value after step %d", step)
                        .isEqualTo(realEntries());
                assertThat(pushes).as("the pushes of step %d", step).isEqualTo(scripts.messages());
                pushed += pushes.size();
                pushes.clear();
            }
            assertThat(pushed).as("pushes, so that there was a queue").isGreaterThan(20);
        }
    }

    @ParameterizedTest
    @Tag("wide")
    @ValueSource(ints = {5, 6, 7, 8})
    void lua54GivesTheSameRepliesAndValues(int seed, @TempDir Path folder) throws IOException {
        anyCallsInAnyOrderGetTheSameRepliesPushesAndValue(seed);

        Lua54.assertRepeats(scripts.runs(), folder);
    }

    private void step(Random random, int seed, int step) {
        int dice = random.nextInt(100);
        if (bids.isEmpty() || dice < 22) {
            acquire(newBid(random, MIXES[seed % MIXES.length], step), random);
            return;
        }
        Bid bid = bids.get(random.nextInt(bids.size()));
        if (dice < 37) {
            acquire(bid, random);
        } else if (dice < 50) {
            Renewal renewal = someRenewal(bid, random);
            boolean wasHeld = scripts.renew(renewal);
            assertThat(model.renew("a", renewal)).isEqualTo(wasHeld);
            bid.merges = wasHeld ? Math.max(bid.merges, renewal.merges().count()) : bid.merges;
        } else if (dice < 78) {
            // A tombstone turns the fast paths off for 30 s, so half of the seeds have none.
            boolean tombstone = seed > MIXES.length && random.nextInt(20) == 0;
            boolean unreceived = random.nextInt(4) == 0;
            assertThat(model.release("a", bid.id, tombstone, unreceived))
                    .isEqualTo(scripts.release(bid.id, tombstone, unreceived));
            if (random.nextInt(8) > 0) {
                bids.remove(bid);
            }
        } else if (dice < 80) {
            assertThat(model.revoke("a", lastTokenBase)).isEqualTo(scripts.revoke(lastTokenBase) instanceof String);
        } else if (dice < 85 && bid.tokenBase > 0) {
            long opened = (scripts.millis() - random.nextInt(2_500)) * 1_000;
            long ends = opened + 2_000_000;
            Renewal renewal = someRenewal(bid, random);
            assertThat(model.reclaim("a", renewal, opened, ends)).isEqualTo(scripts.reclaim(renewal, opened, ends));
        } else if (dice < 86 && seed % 2 == 0) {
            scripts.advance(-random.nextInt(1_000));
        } else {
            scripts.advance(random.nextInt(10) == 0 ? 1_200 + random.nextInt(4) * 400 : random.nextInt(200));
        }
    }

    /** It may be late, and may name grants that are gone. */
    private Renewal someRenewal(Bid bid, Random random) {
        if (bid.terms.permits() == 1 && bid.terms.minHoldMillis() == 0 && random.nextInt(4) == 0) {
            Terms downgraded = new Terms(Terms.SHARED, bid.terms.leaseMillis(), 0);
            return new Renewal(bid.id, bid.tokenBase, downgraded, 0, true, Merges.NONE);
        }
        if (bid.terms.permits() == 1 || random.nextInt(4) == 0) {
            return new Renewal(bid.id, bid.tokenBase, bid.terms, 0, false, Merges.NONE);
        }
        List<Merges.Absorbed> absorbed = bids.stream()
                .filter(other -> !other.equals(bid) && other.tokenBase > 0 && random.nextInt(3) == 0)
                .limit(random.nextInt(3))
                .map(other -> new Merges.Absorbed(other.id, other.tokenBase))
                .toList();
        Merges merges = new Merges(Math.max(0, bid.merges - random.nextInt(5) / 4) + absorbed.size(), absorbed);
        Terms terms = new Terms(
                bid.terms.permits(), 1 + random.nextInt(2), bid.terms.leaseMillis(), bid.terms.minHoldMillis());
        return new Renewal(bid.id, bid.tokenBase, terms, 0, true, merges);
    }

    private Bid newBid(Random random, int[] modes, int step) {
        Bid bid = new Bid();
        bid.id = "node-" + random.nextInt(3) + "." + (10_000 + step);
        int permits = modes[random.nextInt(modes.length)];
        long minHold = permits > 0 && random.nextInt(8) == 0 ? 1 + random.nextInt(1_000) : 0;
        int take = permits > 1 && random.nextInt(3) == 0 ? 2 : 1;
        bid.isTicketed = random.nextBoolean();
        bid.terms = new Terms(permits, take, 100L + random.nextInt(3_000), minHold);
        bid.id += random.nextBoolean() ? "/" + bid.terms.leaseMillis() : "";
        bids.add(bid);
        return bid;
    }

    private void acquire(Bid bid, Random random) {
        int attempt = random.nextInt(5) == 0 ? random.nextInt(bid.attempts + 1) : ++bid.attempts;
        Terms terms = bid.terms;
        Demand demand = random.nextInt(3) > 0
                ? new Demand(0, bid.isTicketed, 0, 0)
                : new Demand(
                        terms.permits() == 1 ? 0 : random.nextInt(3),
                        bid.isTicketed,
                        random.nextInt(4) * 200_000L,
                        random.nextInt(8) / 7 * 4_000L);
        Object real = scripts.acquire(bid.id, attempt, terms, demand);
        if (real instanceof List<?> refusal) {
            real = new Refusal((Long) refusal.get(0), "a holder", refusal.get(2).equals(1L), (String) refusal.get(3));
        } else {
            Answer.Granted granted =
                    (Answer.Granted) Replies.toAcquire(real instanceof String text ? text.getBytes(UTF_8) : real);
            real = granted;
            lastTokenBase = granted.tokenBase();
            bid.tokenBase = lastTokenBase;
        }
        assertThat(model.acquire("a", bid.id, attempt, terms, demand)).isEqualTo(real);
    }

    private void record(MemoryRedis.Push push) {
        bids.stream().filter(bid -> bid.id.equals(push.id())).forEach(bid -> bid.tokenBase = push.tokenBase());
        String node = push.id().substring(0, push.id().indexOf('.'));
        pushes.add("cdilock:node:%s %s %s %d %d %s"
                .formatted(node, push.event(), push.id(), push.attempt(), push.tokenBase(), ClockedScripts.KEY));
    }

    private List<String> realEntries() {
        String value = scripts.redis.get(ClockedScripts.KEY);
        List<String> entries = value == null
                ? List.of()
                : value.replaceAll(" 0 0(\\S*) host method", "$1")
                        .replaceAll("(\n[hor] .*)[@~]\\d+", "$1")
                        .lines()
                        .skip(1)
                        .toList();
        return Stream.concat(
                        entries.stream().filter(entry -> !entry.startsWith("w")).sorted(),
                        entries.stream().filter(entry -> entry.startsWith("w")))
                .toList();
    }
}
