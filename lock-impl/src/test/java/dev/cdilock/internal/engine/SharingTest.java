package dev.cdilock.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cdilock.HeldLease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Callers of one node that share a grant or a place, each race forced into its worst order. */
class SharingTest {
    private static final Refusal HELD = new Refusal(60_000, "someone", true, "");

    private final ManualScheduler time = new ManualScheduler();
    private final ManualStore store = new ManualStore(time);
    private final Engine engine =
            new Engine(store, time, LockSettings.defaults().withBackgroundRelease(true), List.of());
    private final LockRequest lock = BlockLocks.outsideCdi(engine).named("a");
    private long tokenBase;

    private CompletableFuture<HeldLease> ask(LockRequest request) {
        CompletableFuture<HeldLease> pending = request.acquireAsync().toCompletableFuture();
        time.advance(0);
        return pending;
    }

    private void grant(int take) {
        store.asks.remove().answer().granted(++tokenBase, take);
        time.advance(0);
    }

    private void refuse() {
        store.asks.remove().answer().refused(HELD);
        time.advance(0);
    }

    private HeldLease hold(LockRequest request) {
        var pending = ask(request);
        grant(1);
        return pending.join();
    }

    @Test
    void readersJoinAGrantFor50MillisecondsFromItsRequest() {
        var first = ask(lock.shared());
        time.advance(30);
        grant(1);
        time.advance(19);
        assertThat(List.of(first, ask(lock.shared()))).allMatch(CompletableFuture::isDone);
        assertThat(store.asks).isEmpty();

        time.advance(1);
        assertThat(ask(lock.shared())).isNotDone();
        assertThat(store.asks).hasSize(1);
    }

    @Test
    void after96JoinsTheNextReaderAsks() {
        hold(lock.shared());

        assertThat(Stream.generate(() -> ask(lock.shared())).limit(100).filter(CompletableFuture::isDone))
                .hasSize(96);
        assertThat(store.asks).hasSize(1);
    }

    @Test
    void noReaderJoinsAGrantFromTheQueue() {
        var first = ask(lock.shared());
        ManualStore.Ask place = store.asks.element();
        refuse();
        engine.locks().granted("a", place.id(), place.number(), 5);
        time.advance(0);

        assertThat(first).isCompleted();
        assertThat(ask(lock.shared())).isNotDone();
    }

    @Test
    void noReaderJoinsPastAWriterOfItsNodeOrOnOtherTerms() {
        hold(lock.shared());
        assertThat(ask(lock.shared().lease(Duration.ofSeconds(3)))).isNotDone();
        grant(1);
        assertThat(ask(lock.shared().maxHold(Duration.ofSeconds(3)))).isNotDone();
        grant(1);
        assertThat(ask(lock.shared().fair())).isNotDone();
        grant(1);
        assertThat(ask(lock)).isNotDone();
        assertThat(ask(lock.shared())).isNotDone();
    }

    @Test
    void permitsThatNobodyWantsAnyMoreGoBackAtOnce() {
        var first = ask(lock.permits(9));
        var second = ask(lock.permits(9));
        var third = ask(lock.permits(9).take(3));
        grant(1);
        assertThat(store.asks.element().demand().extra()).isEqualTo(3);
        third.cancel(false);
        grant(4);

        assertThat(List.of(first, second)).allMatch(CompletableFuture::isDone);
        assertThat(store.renewals.remove().renewal().terms().take()).isEqualTo(1);
    }

    @Test
    void mergedGrantsEndWithTheShortestUnlessTheStoreConfirmsTheMerge() {
        LockRequest permit = lock.permits(20);
        HeldLease oldest = hold(permit);
        time.advance(3_000);
        List<HeldLease> later = new ArrayList<>(List.of(hold(permit), hold(permit)));
        time.advance(400);
        assertThat(store.renewals.remove().renewal().merges().unconfirmed()).hasSize(2);

        time.advance(6_600);
        later.add(oldest);
        assertThat(later).noneMatch(HeldLease::isValid);
    }

    @Test
    void aGrantThatAbsorbsAnOlderOneTakesItsEnd() {
        LockRequest permit = lock.permits(20);
        HeldLease renewed = hold(permit);
        time.advance(1_000);
        HeldLease older = hold(permit);
        time.advance(2_400);
        store.renewals.remove().answer().answered(true);
        for (int i = 0; i < 7; i++) {
            hold(permit);
        }
        assertThat(store.renewals.remove().renewal().terms().take()).isEqualTo(9);

        time.pause(7_600);
        assertThat(List.of(renewed, older)).noneMatch(HeldLease::isValid);
    }

    @Test
    void aGrantThatEndsBeforeItsMergeIsConfirmedReleasesWhatItAbsorbed() {
        List<HeldLease> readers = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            readers.add(hold(lock.shared()));
            time.advance(50);
        }
        time.advance(3_300);
        readers.forEach(HeldLease::close);

        assertThat(store.releases)
                .extracting(ManualStore.Removal::id)
                .containsExactlyInAnyOrder("node.1", "node.2", "node.3");
    }

    @Test
    void aFairWaiterFromTheBacklogSaysHowLongItHasWaited() {
        List<CompletableFuture<HeldLease>> waiters = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            waiters.add(ask(lock.fair()));
        }
        assertThat(store.asks).hasSize(16);
        while (!store.asks.isEmpty()) {
            refuse();
        }
        time.advance(7);
        waiters.subList(0, 15).forEach(waiter -> waiter.cancel(false));

        assertThat(store.asks)
                .singleElement()
                .extracting(ask -> ask.demand().waitedMicros())
                .isEqualTo(7_000L);
    }

    @Test
    void aPermitIsNotHandedToAWaiterWhoseOwnIsOnItsWay() {
        HeldLease holder = hold(lock.permits(2));
        var next = ask(lock.permits(2));
        holder.close();
        time.advance(0);

        assertThat(next).isNotDone();
        assertThat(store.releases).hasSize(1);
    }

    @Test
    void aTryIsNotRefusedForAPermitThatNobodyWantsAnyMore() {
        ask(lock.permits(2)).cancel(false);
        ManualStore.Ask withdrawn = store.asks.remove();
        time.advance(1);
        var attempt = ask(lock.permits(2).maxWait(Duration.ZERO));
        withdrawn.answer().granted(9, 1);
        refuse();
        store.releases.remove().answer().answered(true);
        time.advance(5);
        grant(1);

        assertThat(attempt).isCompleted();
    }

    @Test
    void theRefusalOfALargeTryDoesNotEndASmallOne() {
        LockRequest once = lock.permits(10).maxWait(Duration.ZERO);
        var large = ask(once.take(6));
        var small = ask(once);
        refuse();
        grant(1);

        assertThat(large).isCompletedExceptionally();
        assertThat(small).isCompleted();
    }

    @Test
    void fairReadersBeyondMaxWaitersEnterInTheirTurnOrAreRefused() {
        LockRequest reader = BlockLocks.outsideCdi(
                        new Engine(store, time, LockSettings.defaults().withMaxWaiters(18), List.of()))
                .named("a")
                .shared()
                .fair();
        List<CompletableFuture<HeldLease>> readers =
                Stream.generate(() -> ask(reader)).limit(22).toList();
        assertThat(store.asks).hasSize(16);
        for (int i = 0; i < 3; i++) {
            grant(1);
        }
        while (!store.asks.isEmpty()) {
            refuse();
        }

        assertThat(readers.subList(0, 3)).allMatch(lease -> lease.join().isValid());
        assertThat(readers.subList(3, 18)).noneMatch(CompletableFuture::isDone);
        assertThat(readers.subList(18, 22)).allMatch(CompletableFuture::isCompletedExceptionally);
    }

    @Test
    void aTryIsNotRefusedForTheNodesOwnReleaseButIsAfterIt() {
        hold(lock).close();
        store.releases.remove().answer().failed(new Failure("cut", null, true, false));
        time.advance(1);
        var next = ask(lock.maxWait(Duration.ZERO));
        refuse();
        assertThat(next).isNotDone();
        assertThat(store.asks).as("it does not spin").isEmpty();

        store.releases.remove().answer().answered(true);
        time.advance(5);
        refuse();
        assertThat(catchThrowable(() -> next.getNow(null))).hasCauseInstanceOf(LockBusyException.class);
    }

    @Test
    void aTryForAPermitGetsAnAnswerOfItsOwn() {
        var waiting = ask(lock.permits(2));
        refuse();
        time.advance(1);
        var attempt = ask(lock.permits(2).maxWait(Duration.ZERO));
        assertThat(attempt).isNotDone();

        refuse();
        assertThat(attempt).isCompletedExceptionally();
        assertThat(waiting).isNotDone();
    }
}
