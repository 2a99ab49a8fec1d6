package dev.cdilock.bench;

import dev.cdilock.bench.Client.Mutex;
import dev.cdilock.bench.Load.Names;
import dev.cdilock.bench.Worker.Tally;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;

/**
 * One load on one subject's nodes, measured in any number of slices with pauses between them. It fails if more threads
 * were ever inside one lock than its mode allows.
 */
final class Trial {
    /** Lets the threads get going again after a pause, before their cycles count. */
    private static final Duration RUN_IN = Duration.ofMillis(25);

    private final Nodes nodes;
    private final Jedis redis;
    private final Load load;
    private final Work work;
    private final @Nullable FutureTask<Bystander.Latency> bystander;
    private final Window window;
    private final List<FutureTask<Tally>> workers = new ArrayList<>();
    private Counters spent = Counters.ZERO;

    /** @param redis a direct connection, for Redis's counters */
    Trial(Nodes nodes, Jedis redis, Load load) {
        this.nodes = nodes;
        this.redis = redis;
        this.load = load;
        work = Work.of(load, nodes);
        Runnable unrelated =
                work instanceof Accounts accounts && load.names() == Names.ONE ? accounts.unrelatedQuery() : null;
        window = new Window(load.threads() + (unrelated == null ? 0 : 1));
        bystander = unrelated == null ? null : new FutureTask<>(new Bystander(unrelated, window));
    }

    /** Runs the whole trial, in one slice. */
    Sample run(WarmUp warmUp, Duration measure) throws InterruptedException, ExecutionException {
        warmUp(warmUp);
        measure(measure);
        return finish();
    }

    /** Starts the threads, and leaves them paused. */
    void warmUp(WarmUp warmUp) throws InterruptedException {
        createWorkers();
        workers.forEach(task -> new Thread(task, "bench-worker").start());
        if (bystander != null) {
            new Thread(bystander, "bench-bystander").start();
        }
        warmUp.await();
        window.pause();
    }

    void measure(Duration slice) throws InterruptedException {
        window.resume();
        Thread.sleep(RUN_IN.toMillis());
        Counters before = Counters.read(redis);
        window.open();
        Thread.sleep(slice.toMillis());
        window.close();
        spent = spent.plus(Counters.read(redis).since(before));
        window.pause();
    }

    Sample finish() throws InterruptedException, ExecutionException {
        window.end();
        List<Tally> tallies = new ArrayList<>();
        for (FutureTask<Tally> worker : workers) {
            tallies.add(worker.get());
        }
        Bystander.Latency unrelated = bystander == null ? Bystander.Latency.UNKNOWN : bystander.get();
        try (work) {
            checkExclusion(tallies);
        }
        LongSummaryStatistics cycles = over(tallies, Tally::measuredCycles);
        return new Sample(
                cycles.getSum() / window.seconds(),
                cycles.getMin() / cycles.getAverage(),
                over(tallies, Tally::worstWaitNanos).getMax() / 1e6,
                spent.reads() / cycles.getSum(),
                spent.scriptCalls() / cycles.getSum(),
                spent.clientMicros() / cycles.getSum(),
                spent.redisMicros() / cycles.getSum(),
                spent.compilerMillis() / 1e3 / window.seconds(),
                unrelated);
    }

    private void createWorkers() {
        // A row's lock is taken inside the work, so only the total shows whether it has held.
        Mode admits =
                nodes.subject() == Subject.LIMIT && load.body() == Load.Body.TRANSACTION ? Mode.SHARED : load.mode();
        Map<Integer, Occupancy> occupancies = new HashMap<>();
        for (int i = 0; i < load.threads(); i++) {
            Mutex mutex = nodes.get(i % load.nodes()).mutexes().apply(load.namesOf(i), load.mode());
            Occupancy occupancy = occupancies.computeIfAbsent(load.itemOf(i), first -> new Occupancy(admits));
            workers.add(new FutureTask<>(new Worker(mutex, occupancy, work.forThread(i), window)));
        }
    }

    private void checkExclusion(List<Tally> tallies) {
        long overlaps = over(tallies, Tally::overlaps).getSum();
        long cycles = over(tallies, Tally::allCycles).getSum();
        long lostUpdates = cycles - work.total().orElse(cycles);
        if (overlaps != 0 || lostUpdates != 0) {
            throw new IllegalStateException(
                    "Exclusion failed under " + load + ": " + overlaps + " overlaps, " + lostUpdates + " lost updates");
        }
    }

    private static LongSummaryStatistics over(List<Tally> tallies, ToLongFunction<Tally> figure) {
        return tallies.stream().mapToLong(figure).summaryStatistics();
    }
}
