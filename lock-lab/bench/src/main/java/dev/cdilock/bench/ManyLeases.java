package dev.cdilock.bench;

import dev.cdilock.HeldLease;
import dev.cdilock.LockLostException;
import dev.cdilock.Locks;
import dev.cdilock.redis.RedisLocks;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import redis.clients.jedis.Jedis;

/** Holds many leases on one node, with default settings, and counts those that are lost. */
record ManyLeases(int port, int count, Duration hold) implements Job<ManyLeases.Result> {
    private static final int BATCH = 250;
    private static final int CLOSERS = 32;
    private static final Logger ENGINE_LOG = Logger.getLogger("dev.cdilock.internal.engine");

    @Override
    public Result run() throws InterruptedException, ExecutionException {
        // A warning for each lost lease would bury the report, which counts them.
        ENGINE_LOG.setLevel(Level.SEVERE);
        try (RedisLocks locks = RedisLocks.builder(Subject.uri(port)).build();
                Jedis redis = new Jedis(Subject.HOST, port)) {
            // What a node allocates once is no part of a lease.
            release(acquire(locks, BATCH));
            long heapBefore = liveHeap();
            List<HeldLease> leases = acquire(locks, count);
            Counters before = Counters.read(redis);
            Thread.sleep(hold.toMillis());
            Counters spent = Counters.read(redis).since(before);
            double bytesEach = (liveHeap() - heapBefore) / (double) count;
            double micros = hold.toNanos() / 1e3;
            return new Result(release(leases), bytesEach, spent.clientMicros() / micros, spent.redisMicros() / micros);
        }
    }

    private static List<HeldLease> acquire(Locks locks, int count) {
        List<HeldLease> leases = new ArrayList<>(count);
        for (int first = 0; first < count; first += BATCH) {
            List<CompletableFuture<HeldLease>> batch = IntStream.range(first, Math.min(count, first + BATCH))
                    .mapToObj(i -> locks.named("dish:" + i).acquireAsync().toCompletableFuture())
                    .toList();
            batch.forEach(lease -> leases.add(lease.join()));
        }
        return leases;
    }

    /** Returns how many were lost: by the node's own clock, or because Redis no longer had the grant. */
    private static int release(List<HeldLease> leases) throws InterruptedException, ExecutionException {
        List<Callable<Boolean>> closes = leases.stream()
                .<Callable<Boolean>>map(lease -> () -> keptUntilClosed(lease))
                .toList();
        ExecutorService closers = Executors.newFixedThreadPool(CLOSERS);
        try {
            int lost = 0;
            for (Future<Boolean> kept : closers.invokeAll(closes)) {
                lost += kept.get() ? 0 : 1;
            }
            return lost;
        } finally {
            closers.shutdown();
        }
    }

    private static boolean keptUntilClosed(HeldLease lease) {
        try (lease) {
            return lease.isValid();
        } catch (LockLostException lost) {
            return false;
        }
    }

    private static long liveHeap() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }

    /** The CPU figures are shares of one core while the leases were held. */
    record Result(int lost, double heapBytesEach, double clientCpu, double redisCpu) implements Serializable {}
}
