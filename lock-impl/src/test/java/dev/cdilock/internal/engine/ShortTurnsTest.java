package dev.cdilock.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cdilock.HeldLease;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.block.BlockLocks;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The one waiter that stays awake while a name is passed on quickly. */
class ShortTurnsTest {
    private final ManualScheduler time = new ManualScheduler();
    private final ManualStore store = new ManualStore(time);
    private final Engine engine = new Engine(store, time, LockSettings.defaults(), List.of());
    private final LockRequest lock = BlockLocks.outsideCdi(engine).named("a");

    /** Returns the holder, behind which one caller waits. */
    private HeldLease holdWithAnHeir() {
        var holder = lock.acquireAsync().toCompletableFuture();
        store.asks.remove().answer().granted(1, 1);
        time.advance(0);
        var unused = lock.acquireAsync();
        return holder.join();
    }

    private AtomicInteger wakeUpsOfANewWaiter() {
        AtomicInteger wakeUps = new AtomicInteger();
        new SteppedCall(engine, List.of("a"), Options.DEFAULTS, new Thread(), wakeUps::incrementAndGet, time.now())
                .step();
        return wakeUps;
    }

    @ParameterizedTest
    @CsvSource({"0,1", "1,0"})
    void onlyTheNextInLineIsWokenEarlyAndOnlyAfterAShortTurn(long turnMillis, int wakeUps) {
        HeldLease holder = holdWithAnHeir();
        AtomicInteger next = wakeUpsOfANewWaiter();
        AtomicInteger last = wakeUpsOfANewWaiter();
        time.advance(turnMillis);

        holder.close();

        assertThat(next).hasValue(wakeUps);
        assertThat(last).hasValue(0);
    }

    @Test
    void itSleepsAgainIfTheTurnBeforeItsOwnIsLong() {
        HeldLease holder = holdWithAnHeir();
        Thread next = new Thread(new FutureTask<>(lock::acquire));
        next.start();
        await().pollDelay(Duration.ZERO).until(() -> engine.census().waiters() == 2);
        holder.close();
        await().pollDelay(Duration.ZERO).until(() -> LockSupport.getBlocker(next) == null);

        time.advance(1);

        await().pollDelay(Duration.ZERO).until(() -> next.getState() == Thread.State.TIMED_WAITING);
        next.interrupt();
    }
}
