package dev.cdilock.lab.release.nodes;

import static dev.cdilock.lab.release.nodes.Node.Mode.EXCLUSIVE;
import static dev.cdilock.lab.release.nodes.Node.Mode.FAIR;
import static dev.cdilock.lab.release.nodes.Node.Mode.SHARED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.cdilock.lab.release.nodes.Node.Held;
import dev.cdilock.lab.release.nodes.Node.Holder;
import dev.cdilock.lab.release.nodes.Node.Mode;
import dev.cdilock.lab.release.nodes.Node.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A rolling upgrade. */
class TwoReleasesTest extends OnTwoNodes {
    static Stream<Arguments> conflictingModes() {
        return Stream.of(Mode.values())
                .flatMap(held -> Stream.of(Mode.values())
                        .filter(asked -> held != SHARED || asked != SHARED)
                        .map(asked -> Arguments.of(held, asked)));
    }

    @ParameterizedTest
    @MethodSource("conflictingModes")
    void aHolderKeepsTheOtherOutAndThenServesItFromTheQueue(Mode held, Mode asked) {
        List<Held> holders = fill(request(held));
        assertThat(there.tryNow(request(asked))).isEmpty();
        CompletableFuture<Held> waiter = queue(there, asked, 1);

        holders.forEach(Held::release);

        // The release itself passes the lock on, so a caller that comes straight after it is too late.
        assertThat(here.tryNow(request(EXCLUSIVE))).isEmpty();
        entered(waiter).release();
        await().until(() -> here.holders(name).isEmpty());
    }

    @ParameterizedTest
    @CsvSource({"SHARED,shared", "PERMITS,permit"})
    void bothAreInsideTogetherWhereTheModeAllowsItAndBothInspectorsSeeBoth(Mode mode, String shownAs) {
        Held ours = entered(here.ask(request(mode)));
        Held theirs = entered(there.ask(request(mode)));

        assertThat(here.holders(name))
                .isEqualTo(there.holders(name))
                .extracting(Holder::node, Holder::mode)
                .containsExactlyInAnyOrder(tuple(hereName, shownAs), tuple(thereName, shownAs));
        assertThat(here.tryNow(request(mode == SHARED ? EXCLUSIVE : mode))).isEmpty();
        ours.release();
        theirs.release();
    }

    @Test
    void fairWaitersOfBothAreServedInTheOrderOfArrival() {
        Held holder = entered(here.ask(request(FAIR)));
        List<CompletableFuture<Held>> waiters = new ArrayList<>();
        for (Node node : List.of(there, here, here, there)) {
            waiters.add(queue(node, FAIR, waiters.size() + 1));
        }

        while (!waiters.isEmpty()) {
            holder.release();
            holder = entered(waiters.remove(0));
            assertThat(waiters).noneMatch(CompletableFuture::isDone);
        }
        holder.release();
    }

    @ParameterizedTest
    @EnumSource(names = "SHARED", mode = EnumSource.Mode.EXCLUDE)
    void minHoldKeepsTheOtherOutAfterTheRelease(Mode mode) {
        Duration minHold = Duration.ofMillis(400);
        long beforeTheGrant = System.nanoTime();
        fill(request(mode).withMinHold(minHold)).forEach(Held::release);

        Held next = entered(there.ask(request(mode)));

        assertThat(Duration.ofNanos(System.nanoTime() - beforeTheGrant)).isGreaterThanOrEqualTo(minHold);
        next.release();
    }

    @ParameterizedTest
    @EnumSource(names = {"EXCLUSIVE", "FAIR", "SEVERAL_NAMES"})
    void tokensRiseAcrossHandOffsWithinANodeAndBetweenThem(Mode mode) {
        List<Long> tokens = new ArrayList<>();
        Held holder = entered(here.ask(request(mode)));
        for (Node node : List.of(here, here, there, there, here, there)) {
            tokens.add(holder.token());
            CompletableFuture<Held> next = node.ask(request(mode));
            holder.release();
            holder = entered(next);
        }
        tokens.add(holder.token());
        holder.release();

        assertThat(tokens).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void aRenewedLeaseKeepsTheOtherOutPastItsFirstEnd() {
        Duration lease = Duration.ofMillis(1_500);
        Held holder = entered(here.ask(request(EXCLUSIVE).withLease(lease)));
        CompletableFuture<Held> waiter = queue(there, EXCLUSIVE, 1);

        await().during(lease.plusMillis(300)).until(() -> holder.isValid() && !waiter.isDone());

        holder.release();
        entered(waiter).release();
    }

    @Test
    void theOthersInspectorListsAHolderAndCanForceItOut() {
        Held holder = entered(here.ask(request(EXCLUSIVE)));
        assertThat(there.listedNames()).contains(name);
        assertThat(there.holders(name))
                .containsExactly(new Holder(hereName, "programmatic", "exclusive", holder.token()));

        assertThat(there.forceRelease(name, holder.token())).isTrue();

        await().until(() -> !holder.isValid());
        assertThatThrownBy(holder::release).hasMessageContaining("was lost");
    }

    @Test
    void aCacheEntryThatOneIsLoadingIsNotLoadedByTheOther() {
        AtomicReference<String> cache = new AtomicReference<>();
        CompletableFuture<String> theirs = new CompletableFuture<>();

        here.fillOnce(name, () -> Optional.ofNullable(cache.get()), () -> {
            theirs.completeAsync(
                    () -> there.fillOnce(name, () -> Optional.ofNullable(cache.get()), () -> "loaded again"),
                    call -> new Thread(call).start());
            await().until(() -> here.waiters(name) == 1);
            cache.set("loaded once");
            return cache.get();
        });

        assertThat(theirs).succeedsWithin(LIMIT).isEqualTo("loaded once");
    }

    @Test
    void aDowngradeLetsTheOthersReadersInAndKeepsItsWritersOut() {
        Held holder = entered(here.ask(request(EXCLUSIVE)));
        CompletableFuture<Held> reader = queue(there, SHARED, 1);
        CompletableFuture<Held> writer = queue(there, EXCLUSIVE, 2);

        holder.downgrade();

        entered(reader).release();
        assertThat(there.holders(name))
                .extracting(Holder::node, Holder::mode)
                .containsExactly(tuple(hereName, "shared"));
        assertThat(writer).isNotDone();
        holder.release();
        entered(writer).release();
    }

    @Test
    void theOtherLeadsOnlyOnceTheLeaderHasWithdrawn() throws Exception {
        List<String> terms = new CopyOnWriteArrayList<>();
        AutoCloseable leader = here.lead(name, () -> terms.add(hereName));
        await().until(() -> !terms.isEmpty());
        AutoCloseable candidate = there.lead(name, () -> terms.add(thereName));
        await().until(() -> here.waiters(name) == 1);
        assertThat(terms).containsExactly(hereName);

        leader.close();

        await().untilAsserted(() -> assertThat(terms).containsExactly(hereName, thereName));
        candidate.close();
    }

    @Test
    void bothInspectorsCountEachReaderOfASharedGrant() {
        List<Held> readers = enter(20, here, request(SHARED));

        await().until(() ->
                here.holders(name).size() == 20 && there.holders(name).size() == 20);

        assertThat(there.holders(name)).extracting(Holder::mode).containsOnly("shared");
        readers.forEach(Held::release);
    }

    /** Takes, here, as many holds as leave no room for a conflicting request. */
    private List<Held> fill(Request request) {
        return enter(request.permits(), here, request);
    }

    /** Asks, and returns once the inspectors of both show that many waiters. */
    private CompletableFuture<Held> queue(Node node, Mode mode, int waiters) {
        CompletableFuture<Held> waiter = node.ask(request(mode));
        await().until(() -> waiter.isDone() || (here.waiters(name) == waiters && there.waiters(name) == waiters));
        assertThat(waiter).isNotDone();
        return waiter;
    }
}
