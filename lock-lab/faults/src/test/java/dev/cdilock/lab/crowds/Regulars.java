package dev.cdilock.lab.crowds;

import static dev.cdilock.lab.rig.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.LockRequest;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Tasks;
import dev.cdilock.lab.rig.Waits;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Threads that come back for a lock as soon as they have left it. Closing throws what one of them threw. */
final class Regulars implements AutoCloseable {
    private final AtomicIntegerArray visits;
    private final List<Future<Integer>> threads;
    private volatile boolean closed;

    /** Both functions are given the thread's number. */
    Regulars(int count, IntFunction<LockRequest> request, IntConsumer body) {
        visits = new AtomicIntegerArray(count);
        threads = Tasks.start(count, number -> {
            while (!closed) {
                Mode.PLAIN.run(request.apply(number), lease -> body.accept(number));
                visits.incrementAndGet(number);
            }
        });
    }

    int visits() {
        return IntStream.range(0, visits.length()).map(visits::get).sum();
    }

    void awaitVisits(int total) {
        await(total + " visits").until(this::visitsOrFailure, count -> count >= total);
    }

    /** Waits until the least served thread has been inside that often. */
    void awaitVisitsOfEach(int each) {
        await(each + " visits of each thread").untilAsserted(() -> {
            visitsOrFailure();
            assertThat(IntStream.range(0, visits.length()).map(visits::get)).allMatch(count -> count >= each);
        });
    }

    @Override
    public void close() {
        closed = true;
        threads.forEach(Waits::result);
    }

    private int visitsOrFailure() {
        threads.stream().filter(Future::isDone).forEach(Waits::result);
        return visits();
    }
}
