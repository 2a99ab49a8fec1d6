package dev.cdilock.lab.release.nodes;

import static dev.cdilock.lab.release.nodes.Node.Mode.EXCLUSIVE;
import static dev.cdilock.lab.release.nodes.Node.Mode.FAIR;
import static dev.cdilock.lab.release.nodes.Node.Mode.SHARED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.lab.release.nodes.Node.Held;
import dev.cdilock.lab.release.nodes.Node.Holder;
import dev.cdilock.lab.release.nodes.Node.Request;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the release's inspector makes of the lines that only the current code writes. */
class ReleasedInspectorTest extends OnTwoNodes {
    @Test
    void itShowsAGrantThatReadersShareAsOneReader() {
        List<Held> readers = enter(20, current, request(SHARED));
        await().until(() -> current.holders(name).size() == 20);

        assertThat(shown()).hasSizeLessThan(20).extracting(Holder::mode).containsOnly("shared");
        readers.forEach(Held::release);
    }

    @Test
    void itShowsATakerAsExclusive() {
        Held taker = entered(current.ask(Request.taking(3, 4, name)));

        assertThat(shown()).extracting(Holder::mode).containsExactly("exclusive");
        assertThat(current.holders(name)).extracting(Holder::mode).containsExactly("permit", "permit", "permit");
        taker.release();
    }

    @Test
    void itShowsMergedPermitsAsExclusiveAndCanForceThemOut() {
        List<Held> holders = enter(9, current, Request.taking(1, 12, name));
        await().until(() -> released.holders(name).size() == 1);
        Holder line = shown().get(0);
        assertThat(line.mode()).isEqualTo("exclusive");

        assertThat(released.forceRelease(name, line.token())).isTrue();

        await().until(() -> holders.stream().noneMatch(Held::isValid));
        assertThat(holders)
                .allSatisfy(holder -> assertThatThrownBy(holder::release).hasMessageContaining("was lost"));
    }

    @Test
    void itCountsAWaitingTakerOnce() {
        Held holder = entered(released.ask(request(EXCLUSIVE)));
        CompletableFuture<Held> taker = queue(current, Request.taking(3, 4, name));

        assertThat(released.waiters(name)).isOne();
        holder.release();
        entered(taker).release();
    }

    @Test
    void itCountsTheFairWaitersThatHaveNoPlaceYet() {
        Held holder = entered(current.ask(request(FAIR)));
        List<CompletableFuture<Held>> crowd =
                Stream.generate(() -> current.ask(request(FAIR))).limit(24).toList();

        await().until(() -> released.waiters(name) == 24);
        assertThat(shown()).extracting(Holder::mode).containsExactly("exclusive");
        holder.release();
        crowd.forEach(waiter -> entered(waiter).release());
    }

    /** Returns the holders, having checked that the name is listed and that their labels read as ever. */
    private List<Holder> shown() {
        assertThat(released.listedNames()).contains(name);
        List<Holder> holders = released.holders(name);
        assertThat(holders).extracting(Holder::node).containsOnly(TwoNodes.CURRENT);
        assertThat(holders).extracting(Holder::method).containsOnly("programmatic");
        return holders;
    }
}
