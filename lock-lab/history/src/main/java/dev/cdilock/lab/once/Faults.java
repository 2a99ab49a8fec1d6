package dev.cdilock.lab.once;

import dev.cdilock.lab.history.run.Fault;
import dev.cdilock.lab.history.run.FaultLog;
import dev.cdilock.lab.history.run.Lane;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/**
 * Strikes Redis and each node, on threads of their own, so faults overlap. The gaps are counted in messages, so a slow
 * machine gets as many faults as a fast one, and still gets work done between them.
 */
final class Faults implements AutoCloseable {
    static final String KILL = "node killed";
    static final String SHORT_PAUSE = "node paused briefly";
    static final String LONG_PAUSE = "node paused past its leases";
    static final String DATA_LOSS = "Redis restarted empty";
    static final List<String> ALL = List.of(KILL, SHORT_PAUSE, LONG_PAUSE, DATA_LOSS);

    private final FaultLog log;
    private final Broker broker;
    private final int shortestGap;
    private final int leaseMillis;
    private final SplittableRandom random;
    private final CountDownLatch calm = new CountDownLatch(1);
    private final List<FutureTask<Boolean>> lanes = new ArrayList<>();

    Faults(FaultLog log, Broker broker, int shortestGap, Duration lease, SplittableRandom random) {
        this.broker = broker;
        this.shortestGap = shortestGap;
        this.log = log;
        this.random = random;
        leaseMillis = (int) lease.toMillis();
    }

    void strike(String name, Node node) {
        Runnable pause = () -> node.signal("STOP");
        Runnable resume = () -> node.signal("CONT");
        Fault kill = new Fault(KILL, 1, unused -> {
            node.replace();
            return true;
        });
        start(
                name,
                kill,
                new Fault(SHORT_PAUSE, 1, Fault.lasting(leases(0.02), leases(0.3), pause, resume)),
                new Fault(LONG_PAUSE, 1, Fault.lasting(leases(1.1), leases(1.5), pause, resume)));
    }

    void strike(RedisServer redis) {
        start("Redis", new Fault(DATA_LOSS, 1, Fault.lasting(0, 200, redis::kill, redis::restart)));
    }

    /** A lane ends early only if it has failed, and {@link #close} then throws why. */
    boolean haveFailed() {
        return lanes.stream().anyMatch(FutureTask::isDone);
    }

    /** Returns with every fault undone. */
    @Override
    public void close() throws ExecutionException {
        calm.countDown();
        try {
            for (FutureTask<Boolean> lane : lanes) {
                lane.get();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while a fault was in force", e);
        }
    }

    private void start(String target, Fault... faults) {
        Lane lane = new Lane(target, List.of(faults), shortestGap, random.split(), log);
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            lane.run(this::letPass);
            return true;
        });
        lanes.add(task);
        new Thread(task, "faults of " + target).start();
    }

    private boolean letPass(int messages) throws InterruptedException {
        int dueAt = broker.messages() + messages;
        while (!calm.await(20, TimeUnit.MILLISECONDS)) {
            if (broker.messages() >= dueAt) {
                return true;
            }
        }
        return false;
    }

    private int leases(double count) {
        return (int) (count * leaseMillis);
    }
}
