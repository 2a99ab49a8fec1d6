package dev.cdilock.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cdilock.HeldLease;
import dev.cdilock.LockLostException;
import dev.cdilock.LockSettings;
import dev.cdilock.Locks;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.store.Failure;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.constraints.IntRange;

class LeaseStatesTest {
    private static final long LEASE = 3_000;
    private static final long MARGIN = LEASE / 100 + 2;

    enum Kind {
        RUN,
        PAUSE,
        RENEWED,
        RENEWAL_FAILS,
        GONE,
        REVOKED
    }

    record Event(Kind kind, int millis) {}

    @Provide
    Arbitrary<List<Event>> events() {
        Arbitrary<Kind> kinds = Arbitraries.frequency(
                Tuple.of(30, Kind.RUN),
                Tuple.of(8, Kind.PAUSE),
                Tuple.of(60, Kind.RENEWED),
                Tuple.of(10, Kind.RENEWAL_FAILS),
                Tuple.of(1, Kind.GONE),
                Tuple.of(1, Kind.REVOKED));
        return Combinators.combine(kinds, Arbitraries.integers().between(0, 1_600))
                .as(Event::new)
                .list()
                .ofMaxSize(40);
    }

    @Property(tries = 400, seed = "20261225")
    void aLeaseIsValidExactlyWhileAConfirmedRequestCoversItAndNeverAgain(
            @ForAll("events") List<Event> events,
            @ForAll @IntRange(max = 1_900) int replyDelay,
            @ForAll @IntRange(min = 500, max = 60_000) int maxHold,
            @ForAll boolean watched) {
        ManualScheduler time = new ManualScheduler();
        ManualStore store = new ManualStore(time);
        Engine engine = new Engine(store, time, LockSettings.defaults(), List.of());
        Locks locks = BlockLocks.outsideCdi(engine);
        CompletableFuture<HeldLease> pending = locks.named("a")
                .lease(Duration.ofMillis(LEASE))
                .maxHold(Duration.ofMillis(maxHold))
                .acquireAsync()
                .toCompletableFuture();
        ManualStore.Ask ask = store.asks.remove();
        time.advance(replyDelay);
        ask.answer().granted(7, 1);
        time.advance(0);
        HeldLease lease = pending.getNow(null);
        AtomicInteger told = new AtomicInteger();
        lease.onLost(told::incrementAndGet);

        long coveredUntil = LEASE - MARGIN;
        boolean lost = false;
        for (Event event : events) {
            ManualStore.Extension renewal = event.kind().name().matches("RENEW.*|GONE") ? store.renewals.poll() : null;
            switch (event.kind()) {
                case RUN -> time.advance(event.millis());
                case PAUSE -> time.pause(event.millis());
                case REVOKED -> {
                    engine.locks().revoked("a", ask.id());
                    lost = true;
                }
                case RENEWED, RENEWAL_FAILS, GONE -> {
                    if (renewal != null && event.kind() == Kind.RENEWAL_FAILS) {
                        renewal.answer().failed(new Failure("cut", null, true, false));
                    } else if (renewal != null) {
                        renewal.answer().answered(event.kind() == Kind.RENEWED);
                        coveredUntil = renewal.sentAtMillis() + LEASE - MARGIN;
                        lost |= event.kind() == Kind.GONE;
                    }
                }
            }
            lost |= time.millis() >= Math.min(coveredUntil, replyDelay + maxHold);
            if (event.kind() == Kind.RUN) {
                assertThat(told).as("told by the timer alone").hasValue(lost ? 1 : 0);
            }
            if (watched) {
                assertThat(lease.isValid()).isEqualTo(!lost);
            }
            assertThat(store.renewals).hasSizeLessThan(2);
            if (time.millis() < replyDelay + maxHold) {
                assertThat(store.releases).as("releases under a running body").isEmpty();
            }
        }

        if (time.millis() >= replyDelay + maxHold) {
            // The end of maxHold sends a release of its own, for which close() would wait on a clock that stands still.
            assertThat(lease.isValid()).isFalse();
            store.sendWithin(1);
        }
        Throwable thrown = catchThrowable(lease::close);
        assertThat(thrown instanceof LockLostException).isEqualTo(lost);
        assertThat(lease.isValid()).isFalse();
        lease.close();
        store.sendWithin(1);
        while (!store.renewals.isEmpty()) {
            store.renewals.remove().answer().answered(true);
        }
        time.advance(10 * LEASE);
        assertThat(store.renewals).isEmpty();
        assertThat(told).hasValue(lost ? 1 : 0);
        assertThat(engine.census()).isEqualTo(new Engine.Census(0, 0, 0));
    }
}
