package dev.cdilock.internal.time;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class SystemSchedulerTest {
    /** The interrupt for a lease that is lost at shutdown is such a task. */
    @Test
    void aTaskThatIsDueAtShutdownStillRunsAndALaterOneDoesNot() {
        Threads threads = new Threads();
        SystemScheduler scheduler = new SystemScheduler(threads);
        CompletableFuture<Void> closed = new CompletableFuture<>();
        List<String> ran = new CopyOnWriteArrayList<>();
        scheduler.at(0, closed::join);
        scheduler.at(0, () -> ran.add("due"));
        scheduler.at(scheduler.now() + MINUTES.toNanos(10), () -> ran.add("later"));

        scheduler.close();
        closed.complete(null);
        threads.join(MINUTES.toNanos(1));

        assertThat(ran).containsExactly("due");
        assertThat(scheduler.pendingTimers()).isZero();
    }
}
