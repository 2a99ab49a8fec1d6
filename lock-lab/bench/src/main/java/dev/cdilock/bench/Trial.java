package dev.cdilock.bench;

import dev.cdilock.bench.Client.Mutex;
import dev.cdilock.bench.Load.Names;
import dev.cdilock.bench.Worker.Tally;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.ToLongFunction;
import redis.clients.jedis.Jedis;

/** Runs one load on one subject's nodes, and fails if more threads were ever inside one lock than its mode allows. */
final class Trial {
    private static final Duration DRAIN_LIMIT = Duration.ofMinutes(2);

    private final Nodes nodes;
    private final Jedis redis;

    /** @param redis a direct connection, for Redis's counters */
    Trial(Nodes nodes, Jedis redis) {
        this.nodes = nodes;
        this.redis = redis;
    }

    Sample run(Load load, WarmUp warmUp, Duration measure) throws InterruptedException, ExecutionException {
        redis.set(Worker.COUNTER, "0");
        Window window = new Window();
        List<FutureTask<Tally>> workers = workers(load, window);
        List<Thread> threads =
                workers.stream().map(task -> new Thread(task, "bench-worker")).toList();
        Counters before;
        try {
            threads.forEach(Thread::start);
            warmUp.await();
            before = Counters.read(redis);
            window.open();
            Thread.sleep(measure.toMillis());
        } finally {
            window.close();
        }
        Counters spent = Counters.read(redis).since(before);
        for (Thread thread : threads) {
            thread.join(DRAIN_LIMIT.toMillis());
            if (thread.isAlive()) {
                throw new IllegalStateException("A thread still waits for its lock after " + DRAIN_LIMIT);
            }
        }
        List<Tally> tallies = new ArrayList<>();
        for (FutureTask<Tally> worker : workers) {
            tallies.add(worker.get());
        }
        checkExclusion(load, tallies);
        LongSummaryStatistics cycles = over(tallies, Tally::measuredCycles);
        return new Sample(
                cycles.getSum() / window.seconds(),
                cycles.getMin() / cycles.getAverage(),
                over(tallies, Tally::worstWaitNanos).getMax() / 1e6,
                spent.reads() / cycles.getSum(),
                spent.scriptCalls() / cycles.getSum(),
                spent.clientMicros() / cycles.getSum(),
                spent.redisMicros() / cycles.getSum(),
                spent.compilerMillis() / 1e3 / window.seconds());
    }

    private List<FutureTask<Tally>> workers(Load load, Window window) {
        Occupancy shared = new Occupancy(load.mode());
        // Redisson keeps each mode in a key of another type, and its semaphore's key outlives the trial.
        String prefix = load.mode() == Mode.PLAIN ? "dish:" : "dish:" + load.mode() + ":";
        List<FutureTask<Tally>> workers = new ArrayList<>();
        for (int i = 0; i < load.threads(); i++) {
            boolean own = load.names() == Names.ONE_PER_THREAD;
            Mutex mutex = load.names() == Names.NO_LOCK
                    ? Runnable::run
                    : nodes.get(i % load.nodes()).mutexes().apply(prefix + (own ? i : 0), load.mode());
            Jedis work = load.work() ? new Jedis(Subject.HOST, nodes.port()) : null;
            workers.add(new FutureTask<>(new Worker(mutex, own ? new Occupancy(load.mode()) : shared, work, window)));
        }
        return workers;
    }

    private void checkExclusion(Load load, List<Tally> tallies) {
        long overlaps = over(tallies, Tally::overlaps).getSum();
        long lostUpdates =
                load.work() ? over(tallies, Tally::allCycles).getSum() - Long.parseLong(redis.get(Worker.COUNTER)) : 0;
        if (overlaps != 0 || lostUpdates != 0) {
            throw new IllegalStateException(
                    "Exclusion failed under " + load + ": " + overlaps + " overlaps, " + lostUpdates + " lost updates");
        }
    }

    private static LongSummaryStatistics over(List<Tally> tallies, ToLongFunction<Tally> figure) {
        return tallies.stream().mapToLong(figure).summaryStatistics();
    }
}
