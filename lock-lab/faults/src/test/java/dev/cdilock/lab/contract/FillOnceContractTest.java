package dev.cdilock.lab.contract;

import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.result;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.Lease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockRequest;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Tasks;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Waits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Filling a cache once for the whole cluster. */
final class FillOnceContractTest extends Contract {
    private final AtomicReference<String> cache = new AtomicReference<>();
    private final AtomicInteger loads = new AtomicInteger();

    @Test
    void aHitTakesNoLock() {
        TestNode here = node();
        cache.set("cached");

        assertThat(here.named(DISH).fillOnce(this::lookup, this::load)).isEqualTo("cached");

        assertThat(loads).hasValue(0);
        assertThat(tracesOfLocks()).isEmpty();
    }

    @Test
    void waitersReturnOnceTheValueIsThereEvenIfTheLockIsStillHeld() {
        TestNode there = node();
        Caller loader = holding(Mode.FILL_ONCE, node().named(DISH));
        List<Future<Integer>> readers = Tasks.start(
                5,
                number -> assertThat(there.named(DISH).maxWait(ofMinutes(10)).fillOnce(this::lookup, this::load))
                        .isEqualTo("stored"));
        there.awaitWaiting(1);

        cache.set("stored");

        readers.forEach(Waits::result);
        assertThat(loads).hasValue(0);
        loader.release();
    }

    @Test
    void theLoaderLooksAgainUnderTheLock() {
        TestNode here = node();

        String value = here.named(DISH)
                .fillOnce(() -> here.holders(DISH).isEmpty() ? Optional.empty() : Optional.of("found"), this::load);

        assertThat(value).isEqualTo("found");
        assertThat(loads).hasValue(0);
    }

    @Test
    void aWaiterLooksOnceMoreBeforeItGivesUp() {
        Caller holder = holding(node().named(DISH));
        Supplier<Optional<String>> missesOnce = () -> Optional.ofNullable(cache.getAndSet("just in time"));

        assertThat(node().named(DISH).maxWait(Duration.ZERO).fillOnce(missesOnce, this::load))
                .isEqualTo("just in time");

        holder.release();
    }

    @Test
    void anotherCallerTakesOverFromALoaderThatThrows() {
        TestNode here = node();
        TestNode there = node();
        RuntimeException failure = new IllegalStateException("the database is down");
        List<Future<String>> second = new ArrayList<>();

        assertThatThrownBy(() -> here.named(DISH).fillOnce(this::lookup, lease -> {
                    second.add(Tasks.start(() -> there.named(DISH).fillOnce(this::lookup, this::load)));
                    here.awaitQueued(DISH, 1);
                    throw failure;
                }))
                .isSameAs(failure);

        assertThat(result(second.get(0))).isEqualTo("loaded");
        assertThat(loads).hasValue(1);
    }

    @Test
    void callersBeyondMaxWaitersAreRefusedWithoutWaiting() {
        Caller loader = holding(Mode.FILL_ONCE, node().named(DISH));
        LockRequest request =
                node(settings -> settings.withMaxWaiters(2)).named(DISH).maxWait(ofMinutes(10));
        List<Throwable> refusals = new CopyOnWriteArrayList<>();

        List<Future<Integer>> callers = Tasks.start(10, number -> {
            try {
                request.fillOnce(this::lookup, this::load);
            } catch (LockBusyException busy) {
                refusals.add(busy);
            }
        });

        // One caller waits for the lock on behalf of the node, and two wait for that caller.
        await("the refusals").until(() -> refusals.size() >= 7);
        loader.release();
        callers.forEach(Waits::result);
        assertThat(refusals)
                .hasSizeBetween(7, 8)
                .allMatch(busy -> busy.getMessage().contains("max-waiters"));
        assertThat(loads).hasValue(1);
    }

    private Optional<String> lookup() {
        return Optional.ofNullable(cache.get());
    }

    private String load(Lease lease) {
        lease.ensureValid();
        loads.incrementAndGet();
        cache.set("loaded");
        return "loaded";
    }
}
