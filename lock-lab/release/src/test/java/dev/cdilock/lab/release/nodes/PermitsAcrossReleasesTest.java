package dev.cdilock.lab.release.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.release.nodes.Node.Held;
import dev.cdilock.lab.release.nodes.Node.Holder;
import dev.cdilock.lab.release.nodes.Node.Request;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A line in Redis may stand for several permits, and both releases must count it alike. */
class PermitsAcrossReleasesTest extends OnTwoNodes {
    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4})
    void theOtherGetsWhatATakerHasLeft(int take) {
        Held taker = entered(here.ask(taking(take, 4)));

        assertThat(permitsOpenThere(4)).isEqualTo(4 - take);
        assertThat(there.holders(name)).hasSize(take).extracting(Holder::mode).containsOnly("permit");

        taker.release();
        assertThat(permitsOpenThere(4)).isEqualTo(4);
    }

    @Test
    void aTakerFitsBesideTheOthersHolderAndItsWaiterIsServedAfterIt() {
        Held holder = entered(there.ask(taking(1, 4)));
        Held taker = entered(here.ask(taking(3, 4)));
        CompletableFuture<Held> waiter = queue(there, taking(1, 4));

        taker.release();

        entered(waiter).release();
        holder.release();
    }

    @ParameterizedTest(name = "{0} holders with a lease of {1}")
    @CsvSource({"11,PT5M", "4,PT1.5S"})
    void theOtherGetsWhatMergedPermitsHaveLeft(int holders, Duration lease) {
        int permits = holders + 1;
        List<Held> inside = enter(holders, here, taking(1, permits).withLease(lease));
        await().until(() -> nodes().holderLines(name) < holders);

        assertThat(there.holders(name)).hasSize(holders);
        assertThat(permitsOpenThere(permits)).isOne();

        inside.forEach(Held::release);
        assertThat(permitsOpenThere(permits)).isEqualTo(permits);
    }

    @Test
    void theOthersWaiterGetsThePermitThatLeavesAMergedLine() {
        List<Held> inside = enter(12, here, taking(1, 12));
        await().until(() -> nodes().holderLines(name) < 12);
        CompletableFuture<Held> waiter = queue(there, taking(1, 12));

        inside.get(0).release();

        Held next = entered(waiter);
        assertThat(permitsOpenThere(12)).isZero();
        next.release();
        inside.stream().skip(1).forEach(Held::release);
    }

    @Test
    void theOthersScriptThatServesATakerAdmitsNobodyPastTheLimit() {
        List<Held> holders = enter(4, there, taking(1, 4));
        CompletableFuture<Held> taker = queue(here, taking(3, 4));
        List<CompletableFuture<Held>> behind = List.of(queue(there, taking(1, 4)), queue(there, taking(1, 4)));

        for (Held holder : holders.subList(0, 2)) {
            holder.release();
            assertThat(there.holders(name)).extracting(Holder::node).containsOnly(thereName);
            assertThat(behind).as("smaller requests behind the taker").noneMatch(CompletableFuture::isDone);
        }
        holders.subList(2, 4).forEach(Held::release);

        Held three = entered(taker);
        assertThat(there.holders(name))
                .filteredOn(holder -> holder.node().equals(thereName))
                .hasSizeLessThanOrEqualTo(1);
        assertThat(permitsOpenThere(4)).isZero();
        three.release();
        behind.stream().map(OnTwoNodes::entered).toList().forEach(Held::release);
    }

    @Test
    void underMixedTrafficEverySizeIsServedAndTheLimitHolds() {
        Traffic traffic = new Traffic();
        try (traffic) {
            List<AtomicInteger> visits = List.of(
                    traffic.add(4, there, taking(1, 5)),
                    traffic.add(6, here, taking(1, 5)),
                    traffic.add(2, here, taking(2, 5)),
                    traffic.add(1, here, taking(5, 5)));

            await().until(() -> visits.stream().allMatch(count -> count.get() >= 20));
        }
        assertThat(traffic.mostTakenAtOnce()).isEqualTo(5);
    }

    private Request taking(int take, int permits) {
        return Request.taking(take, permits, name);
    }

    /** Takes single permits on the other node until it is refused, and gives them back. */
    private int permitsOpenThere(int permits) {
        List<Held> taken = Stream.generate(() -> there.tryNow(taking(1, permits)))
                .limit(permits + 1L)
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
        taken.forEach(Held::release);
        return taken.size();
    }
}
