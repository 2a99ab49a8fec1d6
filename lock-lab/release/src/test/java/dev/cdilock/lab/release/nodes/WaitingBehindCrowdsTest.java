package dev.cdilock.lab.release.nodes;

import static dev.cdilock.lab.release.nodes.Node.Mode.EXCLUSIVE;
import static dev.cdilock.lab.release.nodes.Node.Mode.FAIR;
import static dev.cdilock.lab.release.nodes.Node.Mode.SHARED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.release.nodes.Node.Held;
import dev.cdilock.lab.release.nodes.Node.Holder;
import dev.cdilock.lab.release.nodes.Node.Mode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A node waits its turn, and gets it, whatever one of the other release does without asking Redis. */
class WaitingBehindCrowdsTest extends OnTwoNodes {
    /** More than the fair waiters to which a node gives a place in Redis. */
    private static final int CROWD = 24;

    private static final int PLACES = 16;

    @Test
    void aWriterIsKeptOutUntilTheLastOfTheSharingReadersHasLeft() {
        List<Held> readers = enter(CROWD, here, request(SHARED));
        assertThat(nodes().holderLines(name)).isLessThan(CROWD);
        assertThat(there.tryNow(request(EXCLUSIVE))).isEmpty();
        CompletableFuture<Held> writer = queue(there, request(EXCLUSIVE));

        for (Held reader : readers) {
            assertThat(there.holders(name)).extracting(Holder::node).containsOnly(hereName);
            reader.release();
        }

        Held inside = entered(writer);
        assertThat(here.tryNow(request(SHARED))).isEmpty();
        inside.release();
    }

    @Test
    void aFairWaiterIsServedAfterThePlacesOfACrowdAndBeforeLaterArrivals() {
        List<String> order = new CopyOnWriteArrayList<>();
        Held holder = entered(there.ask(request(FAIR)));
        List<CompletableFuture<Void>> early = IntStream.range(0, CROWD)
                .mapToObj(i -> visit(here.ask(request(FAIR)), "early", order))
                .toList();
        await().until(() -> here.waiters(name) == CROWD);
        CompletableFuture<Void> waiter = visit(queue(there, request(FAIR)), thereName, order);
        CompletableFuture<Void> late = visit(here.ask(request(FAIR)), "late", order);

        holder.release();

        assertThat(waiter).succeedsWithin(LIMIT);
        assertThat(late).succeedsWithin(LIMIT);
        assertThat(early).allSatisfy(visit -> assertThat(visit).succeedsWithin(LIMIT));
        assertThat(order.subList(0, PLACES)).containsOnly("early");
        assertThat(order).containsSubsequence(thereName, "late");
    }

    @ParameterizedTest(name = "{1} behind {0}")
    @CsvSource({"SHARED,EXCLUSIVE", "SHARED,PERMITS", "PERMITS,PERMITS", "PERMITS,EXCLUSIVE", "FAIR,FAIR", "FAIR,SHARED"
    })
    void aCrowdThatNeverEndsStarvesNoWaiter(Mode crowd, Mode asked) {
        try (Traffic traffic = new Traffic()) {
            AtomicInteger visits = traffic.add(CROWD, here, request(crowd));
            for (int round = 0; round < 3; round++) {
                int before = visits.get();
                await().until(() -> visits.get() > before + CROWD);

                entered(there.ask(request(asked))).release();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aBackgroundReleaseHandsOverToAWaiter(Mode mode) throws Exception {
        try (Node background = nodes().startWithBackgroundRelease(hereName)) {
            List<Held> holders = enter(request(mode).permits(), background, request(mode));
            CompletableFuture<Held> waiter = queue(there, request(EXCLUSIVE));

            holders.forEach(Held::release);

            Held inside = entered(waiter);
            assertThat(background.tryNow(request(mode))).isEmpty();
            inside.release();
        }
    }

    @Test
    void aBackgroundReleaseJustBeforeShutdownHandsOverToo() throws Exception {
        CompletableFuture<Held> waiter;
        try (Node background = nodes().startWithBackgroundRelease(hereName)) {
            Held holder = entered(background.ask(request(EXCLUSIVE)));
            waiter = queue(there, request(EXCLUSIVE));
            holder.release();
        }
        entered(waiter).release();
    }

    private static CompletableFuture<Void> visit(CompletableFuture<Held> waiter, String who, List<String> order) {
        return waiter.thenAcceptAsync(
                held -> {
                    order.add(who);
                    held.release();
                },
                call -> new Thread(call).start());
    }
}
