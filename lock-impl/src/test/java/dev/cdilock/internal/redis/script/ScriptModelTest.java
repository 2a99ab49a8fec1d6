package dev.cdilock.internal.redis.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.internal.store.Store;
import dev.cdilock.testkit.RedisServer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random mixes of modes, with repeated and late calls, dead nodes and time passing, against the real scripts. The model
 * holds what each caller has been promised, and checks each new promise against the others.
 */
class ScriptModelTest {
    private static final RedisServer SERVER = RedisServer.start();
    private static final int[][] MIXES = {{0, 0, 0, 1, 1, 2, 3, 3}, {1, 1, 1, 1, 1, 1, 0, 2}, {1}};
    private static final long PLACE_MILLIS = 2_000;

    private final List<Caller> callers = new ArrayList<>();
    private final List<Caller> barred = new ArrayList<>();
    private final Map<String, Long> heardFrom = new HashMap<>();
    private ClockedScripts scripts;
    private int[] modes;
    private long lastToken;
    private int grants;
    private int places;

    private static final class Caller {
        String node;
        String id;
        int permits;
        long lease;
        long minHold;
        int attempts;
        long token;
        long askedAt;
        long heldUntil;
        long restsUntil;
        boolean offered;
        boolean released;
        boolean everQueued;

        /** Its rank in the queue, or 0 if it has no place that it can be sure of. */
        int place;
    }

    @AfterAll
    static void stop() {
        SERVER.close();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void noMixOfModesYieldsConflictingHoldersOrOvertakes(long seed) {
        Random random = new Random(seed);
        modes = MIXES[(int) seed % MIXES.length];
        try (ClockedScripts opened = new ClockedScripts(SERVER)) {
            scripts = opened;
            for (int step = 0; step < 1_500; step++) {
                step(random, step);
            }
            assertThat(grants)
                    .as("grants, so that the checks had something to see")
                    .isGreaterThan(80);

            List.copyOf(callers).forEach(caller -> release(caller, false, true));
            scripts.advance(31_000);
            assertThat(scripts.redis.exists(ClockedScripts.KEY)).isFalse();
        }
    }

    private void step(Random random, int step) {
        callers.removeIf(caller -> caller.released && !keepsOut(caller));
        List<Caller> active = callers.stream().filter(each -> !each.released).toList();
        Caller caller = active.isEmpty() ? null : active.get(random.nextInt(Math.min(active.size(), 6)));
        int dice = random.nextInt(100);
        if (caller == null || (dice < 25 && active.size() < 10)) {
            acquire(newCaller(random, step), random.nextInt(5) > 0);
        } else if (dice < 50 && (caller.token == 0 || caller.offered || holds(caller))) {
            acquire(caller, true);
        } else if (dice < 62) {
            renew(caller);
        } else if (dice < 85) {
            release(caller, random.nextInt(6) == 0, random.nextInt(4) == 0);
        } else if (dice < 88 && !barred.isEmpty()) {
            Caller late = barred.remove(barred.size() - 1);
            assertThat(scripts.acquire(late.id, 1, late.permits, late.lease, late.minHold))
                    .isInstanceOf(List.class);
            assertThat(scripts.renew(late.id, late.lease)).isFalse();
            assertThat(scripts.release(late.id, true, false)).isFalse();
            takeOffers();
        } else {
            pass(random.nextInt(12) == 0 ? 2_500 : random.nextInt(200));
        }
    }

    private Caller newCaller(Random random, int step) {
        Caller caller = new Caller();
        caller.node = "node-" + random.nextInt(3);
        caller.id = caller.node + "." + step;
        caller.permits = modes[random.nextInt(modes.length)];
        caller.lease = 100L + random.nextInt(3_000);
        caller.minHold = caller.permits > 0 && random.nextInt(8) == 0 ? 1 + random.nextInt(1_000) : 0;
        callers.add(caller);
        return caller;
    }

    private void pass(long millis) {
        scripts.advance(millis);
        barred.clear();
        for (Caller caller : callers) {
            boolean lapsedOffer = caller.offered && !holds(caller);
            if (Math.max(caller.askedAt, heardFrom.getOrDefault(caller.node, 0L)) + PLACE_MILLIS <= scripts.millis()) {
                caller.place = 0;
            }
            if (lapsedOffer) {
                heardFrom.remove(caller.node);
                callers.stream().filter(each -> each.node.equals(caller.node)).forEach(each -> each.place = 0);
            }
            caller.offered &= !lapsedOffer;
            caller.token = lapsedOffer ? 0 : caller.token;
        }
    }

    private void acquire(Caller caller, boolean queue) {
        boolean first = caller.attempts == 0;
        boolean alone =
                callers.stream().noneMatch(other -> !other.equals(caller) && (keepsOut(other) || !other.released));
        int attempt = queue ? ++caller.attempts : 0;
        Object reply = scripts.acquire(caller.id, attempt, caller.permits, caller.lease, caller.minHold);
        if (reply instanceof Long token) {
            List<String> offers = scripts.messages();
            takeOffers(offers.stream().filter(each -> tokenOf(each) < token).toList());
            if (holds(caller)) {
                assertThat(token).as("a repeat gets the same grant").isEqualTo(caller.token);
            } else {
                promise(caller, token);
            }
            extend(caller);
            caller.restsUntil = caller.minHold == 0 ? 0 : scripts.millis() + caller.minHold;
            takeOffers(offers.stream().filter(each -> tokenOf(each) > token).toList());
            return;
        }
        takeOffers();
        assertThat(alone || holds(caller))
                .as("refused though it was free, or its own")
                .isFalse();
        if (queue) {
            caller.askedAt = scripts.millis();
            if (attempt > 1) {
                heardFrom.put(caller.node, scripts.millis());
            }
            caller.everQueued = true;
            caller.place = first || ((List<?>) reply).get(2).equals(1L) ? ++places : caller.place;
        } else {
            caller.released = true;
        }
    }

    private void renew(Caller caller) {
        assertThat(scripts.renew(caller.id, caller.lease)).isEqualTo(holds(caller));
        if (holds(caller)) {
            extend(caller);
        }
    }

    private void extend(Caller caller) {
        caller.heldUntil = Math.max(caller.offered ? 0 : caller.heldUntil, scripts.millis() + caller.lease);
        caller.offered = false;
    }

    private void release(Caller caller, boolean tombstone, boolean unreceived) {
        boolean atExpiry = caller.heldUntil == scripts.millis();
        boolean wasHeld = scripts.release(caller.id, tombstone, unreceived);
        assertThat(atExpiry || wasHeld == holds(caller))
                .as("release says whether it held")
                .isTrue();
        caller.released = true;
        caller.offered = false;
        caller.heldUntil = 0;
        caller.place = 0;
        caller.restsUntil = unreceived ? 0 : caller.restsUntil;
        if (tombstone) {
            barred.add(caller);
        }
        takeOffers();
    }

    private void takeOffers() {
        takeOffers(scripts.messages());
    }

    private void takeOffers(List<String> messages) {
        for (String message : messages) {
            String[] words = message.split(" ", 6);
            Caller caller = callers.stream()
                    .filter(each -> each.id.equals(words[2]) && !each.released)
                    .findAny()
                    .orElseThrow();
            assertThat(words[3]).isEqualTo("" + caller.attempts);
            promise(caller, tokenOf(message));
            caller.offered = true;
            caller.heldUntil = scripts.millis() + Store.OFFER_MILLIS;
        }
    }

    private static long tokenOf(String message) {
        return Long.parseLong(message.split(" ", 6)[4]);
    }

    private void promise(Caller caller, long token) {
        List<Caller> others = callers.stream()
                .filter(other -> !other.equals(caller) && keepsOut(other))
                .toList();
        for (Caller other : others) {
            boolean bothShared = caller.permits == 0 && other.permits == 0;
            assertThat(bothShared || others.size() < Math.min(caller.permits, other.permits))
                    .as("%s enters beside %s", caller.id, other.id)
                    .isTrue();
        }
        if (caller.place > 0 || !caller.everQueued) {
            int rank = caller.place > 0 ? caller.place : Integer.MAX_VALUE;
            assertThat(callers).as("nobody is overtaken").noneMatch(other -> other.place > 0 && other.place < rank);
        }
        assertThat(token).isGreaterThan(lastToken);
        caller.everQueued = true;
        lastToken = token;
        caller.token = token;
        caller.place = 0;
        grants++;
    }

    private boolean holds(Caller caller) {
        return scripts.millis() < caller.heldUntil;
    }

    private boolean keepsOut(Caller caller) {
        return holds(caller) || scripts.millis() < caller.restsUntil;
    }
}
