package dev.cdilock.bench;

import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import redis.clients.jedis.Jedis;

/**
 * One subject's turn in one round: it warms up on all the workloads, then measures each on each network.
 *
 * @param ports where to connect for each network; the warm-up is always over loopback
 */
record Heat(
        Subject subject,
        List<Workload> workloads,
        int redisPort,
        Map<Network, Integer> ports,
        Duration warmUp,
        Duration measure)
        implements Job<List<Heat.Result>> {

    /** A pass over all workloads takes half of the warm-up: the compiler sees each early, and undoes little. */
    private static final int LEAST_PASSES = 2;

    /** A larger client takes longer to compile, so passes go on while the compiler is busy, up to this many. */
    private static final int MOST_PASSES = 12;

    private static final double BUSY_COMPILER = 0.1;

    @Override
    public List<Result> run() throws InterruptedException, ExecutionException {
        List<Result> results = new ArrayList<>();
        try (Jedis redis = new Jedis(Subject.HOST, redisPort)) {
            try (Nodes direct = new Nodes(subject, redisPort)) {
                Trial trial = new Trial(direct, redis);
                warmUp(trial);
                if (ports.containsKey(Network.LOOPBACK)) {
                    results.addAll(measure(trial, Network.LOOPBACK));
                }
            }
            Integer delayedPort = ports.get(Network.DELAYED);
            if (delayedPort != null) {
                try (Nodes delayed = new Nodes(subject, delayedPort)) {
                    results.addAll(measure(new Trial(delayed, redis), Network.DELAYED));
                }
            }
        }
        return results;
    }

    private void warmUp(Trial trial) throws InterruptedException, ExecutionException {
        Duration each = warmUp.dividedBy((long) LEAST_PASSES * workloads.size());
        for (int pass = 1; pass <= MOST_PASSES; pass++) {
            double compiling = 0;
            for (Workload workload : workloads) {
                compiling += trial.run(workload.load(), Duration.ZERO, each).compiling() / workloads.size();
            }
            if (pass >= LEAST_PASSES && compiling < BUSY_COMPILER) {
                return;
            }
        }
    }

    private List<Result> measure(Trial trial, Network network) throws InterruptedException, ExecutionException {
        List<Result> results = new ArrayList<>();
        for (Workload workload : workloads) {
            Sample sample = trial.run(workload.load(), measure.dividedBy(4), measure);
            results.add(new Result(network, workload, subject, sample));
        }
        return results;
    }

    record Result(Network network, Workload workload, Subject subject, Sample sample) implements Serializable {}
}
