package dev.cdilock.internal.time;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** A program of {@link SystemSchedulerTest}: it calls each of the scheduler's methods at every depth near the end. */
final class SchedulerOnFullStack {
    private static final int DEPTHS = 120;

    private SchedulerOnFullStack() {}

    public static void main(String[] arguments) {
        SystemScheduler scheduler = new SystemScheduler(new Threads());
        runsExactlyIfItWasAccepted(scheduler::callBack);
        runsExactlyIfItWasAccepted(scheduler::callBackUrgently);
        runsExactlyIfItWasAccepted(task -> scheduler.at(0, task));
        await().until(() -> scheduler.pendingTimers() == 0);
        setsAndCancelsWholeOrNotAtAll(scheduler);
    }

    private static void runsExactlyIfItWasAccepted(Consumer<Runnable> method) {
        List<AtomicInteger> runs = new ArrayList<>();
        List<Integer> expected = new ArrayList<>();
        for (int spare = 0; spare < DEPTHS; spare++) {
            AtomicInteger count = new AtomicInteger();
            Runnable task = count::incrementAndGet;
            runs.add(count);
            expected.add(FullStack.run(spare, () -> method.accept(task)) == null ? 1 : 0);
        }
        assertThat(expected).contains(0, 1);
        await().untilAsserted(() -> assertThat(runs).map(AtomicInteger::get).isEqualTo(expected));
    }

    private static void setsAndCancelsWholeOrNotAtAll(SystemScheduler scheduler) {
        Random random = new Random(1);
        Runnable nothing = () -> {};
        List<Scheduler.Timer> set = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            set.add(scheduler.at(HOURS.toNanos(1) + random.nextInt(1_000), nothing));
        }
        for (int spare = 0; spare < DEPTHS; spare++) {
            Scheduler.Timer[] made = new Scheduler.Timer[1];
            long instant = HOURS.toNanos(1) + random.nextInt(1_000);
            if (FullStack.run(spare, () -> made[0] = scheduler.at(instant, nothing)) == null) {
                set.add(made[0]);
            }
            assertThat(scheduler.pendingTimers()).isEqualTo(set.size());
            Scheduler.Timer victim = set.get(random.nextInt(set.size()));
            if (FullStack.run(spare, victim::cancel) == null) {
                set.remove(victim);
            }
            assertThat(scheduler.pendingTimers()).isEqualTo(set.size());
        }
        set.forEach(Scheduler.Timer::cancel);
        assertThat(scheduler.pendingTimers()).isZero();
    }
}
