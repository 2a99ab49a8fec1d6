package dev.cdilock.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.Locks;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.engine.ManualStore.Ask;
import dev.cdilock.internal.engine.ManualStore.Removal;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Refusal;
import dev.cdilock.internal.store.Tokens;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Several names that are asked for together, with each answer that the store can give. */
class ChainTest {
    private static final Refusal HELD = new Refusal(60_000, "someone", true, "");
    private static final Failure CUT = new Failure("cut", null, true, false);

    private final ManualScheduler time = new ManualScheduler();
    private final ManualStore store = new ManualStore(time);
    private final Engine engine = new Engine(store, time, LockSettings.defaults(), List.of());
    private final Locks locks = BlockLocks.outsideCdi(engine);

    @BeforeEach
    void letTheStoreTakeFourNames() {
        store.mostNamesInOrder = 4;
    }

    private static CompletableFuture<HeldLease> ask(LockRequest request) {
        return request.acquireAsync().toCompletableFuture();
    }

    /** Returns the requests that are on their way, which must be for these names. */
    private List<Ask> asked(String... names) {
        time.advance(0);
        List<Ask> asks = List.copyOf(store.asks);
        store.asks.clear();
        assertThat(asks).extracting(Ask::name).containsExactly(names);
        return asks;
    }

    private static void grant(List<Ask> asks) {
        asks.forEach(ask -> ask.answer().granted(1, 1));
    }

    @Test
    void freeNamesGoInAsFewRunsAsTheStoreAllows() {
        var pending = ask(locks.named("f", "e", "d", "c", "b", "a"));

        grant(asked("a", "b", "c", "d"));
        grant(asked("e", "f"));

        asked();
        assertThat(pending.getNow(null).isValid()).isTrue();
    }

    @Test
    void theNamesBehindABusyOneAreAskedForOnlyOnceThatIsHeld() {
        var pending = ask(locks.named("a", "b", "c", "d"));
        List<Ask> first = asked("a", "b", "c", "d");
        first.get(0).answer().granted(1, 1);
        first.get(1).answer().refused(HELD);
        first.subList(2, 4).forEach(ask -> ask.answer().skipped());

        asked();
        assertThat(engine.locks().size()).as("names in use").isEqualTo(2);
        engine.locks().granted("b", first.get(1).id(), first.get(1).number(), 5);
        grant(asked("c", "d"));

        asked();
        assertThat(pending.getNow(null).fencingToken("b")).isEqualTo(Tokens.of(5, 0));
        assertThat(store.releases).isEmpty();
    }

    @Test
    void afterAFailureOnlyTheFirstNameIsAskedForAgainAndTheOthersAreBarred() {
        var pending = ask(locks.named("a", "b", "c"));
        List<Ask> first = asked("a", "b", "c");
        first.forEach(ask -> ask.answer().failed(CUT));

        assertThat(store.releases)
                .extracting(Removal::id)
                .containsExactly(first.get(1).id(), first.get(2).id());
        assertThat(store.releases).allMatch(Removal::tombstone);
        time.advance(300);
        grant(asked("a"));
        grant(asked("b", "c"));

        asked();
        assertThat(pending).isCompleted();
    }

    @Test
    void aLaterNameIsGivenBackIfTheGrantOfAnEarlierOneDoesNotCount() {
        var pending = ask(locks.named("a", "b"));
        List<Ask> first = asked("a", "b");
        first.get(0).answer().failed(CUT);
        first.get(1).answer().granted(1, 1);

        List<Ask> second = asked("a", "b");
        assertThat(store.releases)
                .extracting(Removal::id)
                .containsExactlyInAnyOrder(first.get(0).id(), first.get(1).id());
        assertThat(pending).isNotDone();
        grant(second);
        asked();
        assertThat(pending).isCompleted();
    }

    @Test
    void aSkipIsNoEvidenceOfAHolderToACallerThatHasJoinedTheName() {
        var unused = ask(locks.named("a", "b"));
        List<Ask> first = asked("a", "b");
        var once = ask(locks.named("b").maxWait(Duration.ZERO));
        first.get(0).answer().refused(HELD);
        first.get(1).answer().skipped();

        grant(asked("b"));

        asked();
        assertThat(once.getNow(null).isValid()).isTrue();
    }

    @Test
    void aNameThatTheNodeIsUsingWaitsItsTurnInTheNode() {
        var holder = ask(locks.named("c"));
        grant(asked("c"));
        var pending = ask(locks.named("a", "b", "c", "d", "e"));

        grant(asked("a", "b"));
        asked();
        holder.getNow(null).close();
        grant(asked("d", "e"));

        asked();
        assertThat(pending).isCompleted();
    }

    @Test
    void aCallThatHasWaitedForAnEarlierNameGoesAheadOfYoungerCalls() {
        var holderOfA = ask(locks.named("a"));
        var holderOfB = ask(locks.named("b"));
        grant(asked("a", "b"));
        var older = ask(locks.named("a", "b"));
        time.advance(1);
        var younger = ask(locks.named("b"));
        var youngest = ask(locks.named("b"));

        holderOfA.getNow(null).close();
        asked();
        holderOfB.getNow(null).close();
        asked();

        assertThat(older).isCompleted();
        assertThat(younger).isNotDone();
        older.getNow(null).close();
        asked();
        assertThat(younger).isCompleted();
        assertThat(youngest).isNotDone();
    }

    @Test
    void anOlderCallDoesNotTakeOverARequestThatFollowsAnotherName() {
        var holder = ask(locks.named("b"));
        grant(asked("b"));
        var older = ask(locks.named("b", "d"));
        time.advance(1);
        var younger = ask(locks.named("c", "d"));
        List<Ask> chained = asked("c", "d");
        holder.getNow(null).close();
        asked();

        grant(chained);
        asked();

        assertThat(younger).isCompleted();
        assertThat(older).isNotDone();
        younger.getNow(null).close();
        asked();
        assertThat(older).isCompleted();
    }

    @Test
    void aChainAfterALongWaitAsksAsANewCallerDoes() {
        var pending = ask(locks.named("a", "b", "c"));
        List<Ask> first = asked("a", "b", "c");
        first.get(0).answer().refused(HELD);
        first.subList(1, 3).forEach(ask -> ask.answer().skipped());
        time.advance(100);
        engine.locks().granted("a", first.get(0).id(), first.get(0).number(), 5);

        assertThat(asked("b", "c"))
                .extracting(Ask::demand)
                .containsOnly(first.get(0).demand());
        assertThat(pending).isNotDone();
    }

    @Test
    void aCallerThatGivesUpLeavesNoNameBehind() {
        var pending = ask(locks.named("a", "b", "c"));
        List<Ask> first = asked("a", "b", "c");
        pending.cancel(false);
        grant(first);

        assertThat(store.releases).hasSize(3).allMatch(Removal::unreceived);
        store.releases.forEach(release -> release.answer().answered(true));
        asked();
        assertThat(engine.census()).isEqualTo(new Engine.Census(0, 0, 0));
    }
}
