package dev.cdilock.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cdilock.HeldLease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.Locks;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Refusal;
import dev.cdilock.internal.store.Tokens;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The races between a waiter and the store, each forced into its worst order. */
class BiddingTest {
    private static final Refusal HELD = new Refusal(60_000, "someone", true, "");
    private static final Failure CUT = new Failure("cut", null, true, false);

    private final ManualScheduler time = new ManualScheduler();
    private final ManualStore store = new ManualStore(time);
    private final Engine engine = new Engine(store, time, LockSettings.defaults(), List.of());
    private final Locks locks = BlockLocks.outsideCdi(engine);
    private final LockRequest lock = locks.named("a");

    private static CompletableFuture<HeldLease> ask(LockRequest request) {
        return request.acquireAsync().toCompletableFuture();
    }

    private HeldLease got(CompletableFuture<HeldLease> pending) {
        time.advance(0);
        assertThat(pending).isCompleted();
        return pending.join();
    }

    private Throwable refusal(CompletableFuture<HeldLease> pending) {
        time.advance(0);
        assertThat(pending).isCompletedExceptionally();
        return catchThrowable(pending::join).getCause();
    }

    private ManualStore.Ask queued() {
        ManualStore.Ask ask = store.asks.remove();
        ask.answer().refused(HELD);
        return ask;
    }

    @Test
    void aGrantThatArrivesAfterItsLeaseIsAskedForAgain() {
        var pending = ask(lock.lease(Duration.ofSeconds(1)));
        time.advance(1_000);
        store.asks.remove().answer().granted(1, 1);
        time.advance(0);
        assertThat(pending).isNotDone();

        store.asks.remove().answer().granted(2, 1);
        assertThat(got(pending).fencingToken()).isEqualTo(Tokens.of(2, 0));
    }

    @Test
    void aGrantThatLapsesBeforeTheCallerWakesIsGivenBack() {
        var pending = ask(lock.lease(Duration.ofSeconds(1)));
        store.asks.remove().answer().granted(1, 1);
        time.pause(1_000);
        time.advance(0);

        assertThat(pending).isNotDone();
        assertThat(store.releases.remove().unreceived()).isTrue();
        assertThat(store.asks).hasSize(1);
    }

    @Test
    void aPushedGrantLastsAWholeLeaseFromItsRequest() {
        var pending = ask(lock);
        ManualStore.Ask ask = queued();
        time.advance(90);
        engine.locks().granted("a", ask.id(), ask.number(), 5);
        HeldLease lease = got(pending);

        time.pause(9_800);
        assertThat(lease.isValid()).isTrue();
        time.pause(10);
        assertThat(lease.isValid()).isFalse();
    }

    @Test
    void neitherAGrantNorItsRenewalOutlastsALeaseFromWhenThePrimaryWasConfirmed() {
        store.primaryConfirmedAt = time.now();
        time.advance(2_000);
        var pending = ask(lock);
        store.asks.remove().answer().granted(1, 1);
        HeldLease lease = got(pending);
        time.advance(4_000);
        store.renewals.remove().answer().answered(true);

        time.pause(3_890);
        assertThat(lease.isValid()).isTrue();
        time.pause(10);
        assertThat(lease.isValid()).isFalse();
    }

    @Test
    void aPushThatOvertakesItsRequestsAnswerCountsOnceThatHasCome() {
        var pending = ask(lock);
        ManualStore.Ask ask = store.asks.remove();
        engine.locks().granted("a", ask.id(), ask.number(), 5);
        time.advance(0);
        assertThat(pending).isNotDone();

        ask.answer().refused(HELD);

        assertThat(got(pending).fencingToken()).isEqualTo(Tokens.of(5, 0));
        assertThat(store.asks).isEmpty();
    }

    @Test
    void suchAPushDoesNotCountIfTheRequestFails() {
        var pending = ask(lock);
        ManualStore.Ask ask = store.asks.remove();
        engine.locks().granted("a", ask.id(), ask.number(), 5);

        ask.answer().failed(CUT);
        time.advance(0);
        queued();

        time.advance(0);
        assertThat(pending).isNotDone();
    }

    @Test
    void aNodeHasReclaimedOnlyOnceNoGrantOrAnswerOfTheOldPrimaryIsLeft() {
        var holder = ask(lock);
        time.advance(5);
        store.primaryChangedAt = time.now();
        engine.locks().primaryChanged();
        assertThat(engine.locks().hasReclaimed()).isFalse();

        store.asks.remove().answer().granted(1, 1);
        got(holder);
        assertThat(engine.locks().hasReclaimed()).isFalse();

        store.renewals.remove().answer().answered(true);
        assertThat(engine.locks().hasReclaimed()).isTrue();
    }

    @Test
    void whatAnEmptiedStoreGrantedIsReleasedAndItsIdIsNotUsedAgain() {
        final class Emptied extends Exception implements Failure.AfterDataLoss {
            private static final long serialVersionUID = 1;
        }
        var pending = ask(lock);
        ManualStore.Ask first = store.asks.remove();

        first.answer().failed(new Failure("emptied", new Emptied(), true, false));

        assertThat(store.releases.remove().id()).isEqualTo(first.id());
        assertThat(store.asks.remove().id()).isNotEqualTo(first.id());
        assertThat(pending).isNotDone();
    }

    @Test
    void maxHoldReleasesTheGrantUnderItsBodyOnceTheLeaseIsLost() {
        var pending = ask(lock.maxHold(Duration.ofSeconds(2)).minHold(Duration.ofSeconds(1)));
        store.asks.remove().answer().granted(1, 1);
        HeldLease lease = got(pending);
        CompletableFuture<Void> told = new CompletableFuture<>();
        lease.onLost(() -> told.complete(null));
        time.advance(1_999);
        assertThat(store.releases).isEmpty();

        time.advance(1);
        assertThat(told).isDone();
        ManualStore.Removal removal = store.releases.remove();
        assertThat(removal.unreceived()).isFalse();
        removal.answer().answered(true);
        assertThatThrownBy(lease::close).hasMessageContaining("maxHold");
        assertThat(store.releases).isEmpty();
    }

    @Test
    void aGrantOfTheOldPrimaryThatIsHeardOfLateIsRenewedAtOnce() {
        var holder = ask(lock);
        time.advance(5);
        store.primaryChangedAt = time.now();
        engine.locks().primaryChanged();
        store.asks.remove().answer().granted(1, 1);
        got(holder);

        assertThat(store.renewals).hasSize(1);
    }

    @Test
    void aReclaimThatCrossesTheReleaseIsReleasedAgain() {
        var holder = ask(lock);
        store.asks.remove().answer().granted(1, 1);
        Hold lease = (Hold) got(holder);
        time.advance(5);
        store.primaryChangedAt = time.now();
        engine.locks().primaryChanged();
        lease.close();

        store.renewals.remove().answer().failed(CUT);

        assertThat(store.releases.remove().tombstone()).isTrue();
    }

    @Test
    void aNewPrimaryIsAskedForEveryGrantAtOnceAndNoEarlierPlaceTakesItsPush() {
        var holder = ask(lock);
        store.asks.remove().answer().granted(1, 1);
        got(holder);
        var first = ask(lock.fair());
        var second = ask(lock.fair());
        queued();
        ManualStore.Ask place = queued();

        engine.locks().primaryChanged();
        engine.locks().granted("a", place.id(), place.number(), 5);
        time.advance(0);

        assertThat(store.renewals).hasSize(1);
        assertThat(first).isNotDone();
        assertThat(second).isNotDone();
    }

    @Test
    void aPushedGrantThatEchoesAnEarlierRequestIsOnlyAWakeUp() {
        var pending = ask(lock);
        ManualStore.Ask first = queued();
        time.advance(500);
        queued();
        engine.locks().granted("a", first.id(), first.number(), 5);
        time.advance(0);

        assertThat(pending).isNotDone();
        assertThat(store.asks).hasSize(1);
    }

    @Test
    void aPushedGrantThatComesLongAfterItsRequestIsOnlyAWakeUp() {
        var pending = ask(lock);
        ManualStore.Ask ask = queued();
        time.pause(3_400);
        engine.locks().granted("a", ask.id(), ask.number(), 5);
        time.advance(0);

        assertThat(pending).isNotDone();
        assertThat(store.asks).hasSize(1);
    }

    @Test
    void anOfferIsClaimedBeforeTheBodyStarts() {
        var pending = ask(lock);
        engine.locks().offered("a", queued().id());
        time.advance(0);

        assertThat(pending).isNotDone();
        assertThat(store.asks).hasSize(1);
    }

    @Test
    void aCancelledRequestIsCleanedUpOnlyOnceItIsAnswered() {
        ask(lock.minHold(Duration.ofHours(1))).cancel(false);
        assertThat(store.releases).isEmpty();

        store.asks.remove().answer().granted(1, 1);
        ManualStore.Removal release = store.releases.remove();
        assertThat(release.unreceived()).isTrue();
        assertThat(release.tombstone()).isFalse();
        release.answer().answered(true);
        assertThat(engine.census()).isEqualTo(new Engine.Census(0, 0, 0));
    }

    @Test
    void anIdWithALostRequestEndsWithATombstone() {
        var pending = ask(lock.maxHold(Duration.ofHours(1)));
        store.asks.remove().answer().failed(CUT);
        time.advance(0);
        store.asks.remove().answer().granted(1, 1);
        ((Hold) got(pending)).discard(0);

        assertThat(store.releases.remove().tombstone()).isTrue();
    }

    @Test
    void aWaiterBehindAnUnansweredRequestIsUnavailableAndNotBusy() {
        var first = ask(lock);
        var second = ask(lock.maxWait(Duration.ZERO));
        time.advance(1_000);

        assertThat(refusal(second)).isInstanceOf(LockUnavailableException.class);
        assertThat(first).isNotDone();
    }

    @Test
    void anOldAnswerIsNoEvidenceOfAHolderOnceTheStoreIsDown() {
        var first = ask(lock.fair());
        var second = ask(lock.fair().maxWait(Duration.ofSeconds(5)));
        queued();
        queued();
        time.advance(6_000);

        assertThat(refusal(second)).isInstanceOf(LockUnavailableException.class);
        assertThat(first).isNotDone();
    }

    @Test
    void aCallerBeyondMaxWaitersHearsOfTheOutageThatTheWaitersPileUpBehind() {
        Engine small = new Engine(store, time, LockSettings.defaults().withMaxWaiters(1), List.of());
        var waiter = ask(BlockLocks.outsideCdi(small).named("a"));
        queued();
        assertThat(refusal(ask(BlockLocks.outsideCdi(small).named("a")))).isInstanceOf(LockBusyException.class);

        time.advance(500);
        store.asks.remove().answer().failed(CUT);
        assertThat(refusal(ask(BlockLocks.outsideCdi(small).named("a")))).isInstanceOf(LockUnavailableException.class);
        assertThat(waiter).isNotDone();
    }

    @Test
    void aTryDoesNotTakeTheAnswerToARequestThatLeftBeforeIt() {
        var first = ask(lock.maxWait(Duration.ZERO));
        time.advance(1);
        var second = ask(lock.maxWait(Duration.ZERO));
        assertThat(queued().number()).isZero();

        assertThat(refusal(first)).isInstanceOf(LockBusyException.class).hasMessageContaining("someone");
        store.asks.remove().answer().granted(1, 1);
        assertThat(got(second).isValid()).isTrue();
    }

    @Test
    void theNodeKeepsItsPlaceWhenItsFirstWaiterGivesUp() {
        var first = ask(lock.maxWait(Duration.ofMillis(50)));
        var second = ask(lock);
        ManualStore.Ask ask = queued();
        time.advance(50);
        assertThat(refusal(first)).isInstanceOf(LockBusyException.class);

        engine.locks().granted("a", ask.id(), ask.number(), 5);
        assertThat(got(second).isValid()).isTrue();
        assertThat(store.releases).isEmpty();
    }

    @Test
    void theNodeKeepsItsPlaceWhenItsNextWaiterWantsAnotherLease() {
        var first = ask(lock.lease(Duration.ofSeconds(30)).maxWait(Duration.ofMillis(50)));
        var second = ask(lock.lease(Duration.ofSeconds(3)));
        ManualStore.Ask place = queued();
        time.advance(500);
        assertThat(refusal(first)).isInstanceOf(LockBusyException.class);

        ManualStore.Ask again = store.asks.remove();
        assertThat(again.id()).isEqualTo(place.id());
        assertThat(again.terms().leaseMillis()).isEqualTo(3_000);
        again.answer().granted(5, 1);
        assertThat(got(second).isValid()).isTrue();
        assertThat(store.releases).isEmpty();
    }

    @Test
    void aGrantOnTheTermsOfAWaiterThatHasLeftIsGivenBack() {
        var first = ask(lock.minHold(Duration.ofHours(1)));
        var second = ask(lock);
        first.cancel(false);
        ManualStore.Ask stale = store.asks.remove();
        stale.answer().granted(5, 1);
        time.advance(0);

        assertThat(second).isNotDone();
        assertThat(store.releases.remove().unreceived()).isTrue();
        assertThat(store.asks.remove().id()).isNotEqualTo(stale.id());
    }

    @Test
    void aReleaseHandsOffWithTheNextTokenUntilTheBurstIsOver() {
        var first = ask(lock);
        var second = ask(lock);
        var third = ask(lock);
        store.asks.remove().answer().granted(9, 1);
        HeldLease firstLease = got(first);
        firstLease.close();

        assertThat(firstLease.isValid()).isFalse();
        assertThat(got(second).fencingToken()).isEqualTo(Tokens.of(9, 1));
        assertThat(store.asks).isEmpty();

        time.advance(20);
        got(second).close();
        time.advance(0);
        assertThat(third).isNotDone();
        assertThat(store.asks).hasSize(1);
    }

    @Test
    void aLostGrantIsNeverHandedOff() {
        var first = ask(lock);
        var second = ask(lock);
        ManualStore.Ask ask = store.asks.remove();
        ask.answer().granted(9, 1);
        Hold lease = (Hold) got(first);
        engine.locks().revoked("a", ask.id());

        assertThat(lease.release()).hasMessageContaining("by force");
        time.advance(0);
        assertThat(second).isNotDone();
    }

    @Test
    void aGrantWithMinHoldIsNeverHandedOff() {
        var first = ask(lock.minHold(Duration.ofMinutes(1)));
        var second = ask(lock.minHold(Duration.ofMinutes(1)));
        store.asks.remove().answer().granted(9, 1);
        got(first).close();
        time.advance(0);

        assertThat(second).isNotDone();
    }
}
