package dev.cdilock.bench;

import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import redis.clients.jedis.Jedis;

/**
 * One subject's turn in one round. On each network it warms up on a workload and measures it, with the same threads and
 * connections and no pause between, and then goes on to the next.
 *
 * @param ports where to connect for each network that is measured
 */
record Heat(
        int round,
        Subject subject,
        List<Workload> workloads,
        int redisPort,
        Map<Network, Integer> ports,
        Duration warmUp,
        Duration measure)
        implements Job<List<Heat.Result>> {

    @Override
    public List<Result> run() throws InterruptedException, ExecutionException {
        List<Result> results = new ArrayList<>();
        try (Jedis redis = new Jedis(Subject.HOST, redisPort)) {
            // Loopback always runs: with the delay there are too few cycles to set the compiler going.
            boolean wanted = ports.containsKey(Network.LOOPBACK);
            try (Nodes direct = new Nodes(subject, redisPort)) {
                for (Workload workload : workloads) {
                    Sample sample = new Trial(direct, redis)
                            .run(workload.load(), new WarmUp(warmUp), wanted ? measure : Duration.ZERO);
                    if (wanted) {
                        results.add(new Result(round, Network.LOOPBACK, workload, subject, sample));
                    }
                }
            }
            Integer delayedPort = ports.get(Network.DELAYED);
            if (delayedPort != null) {
                results.addAll(measureDelayed(delayedPort, redis));
            }
        }
        return results;
    }

    /** The code is warm by now, so half a spell will do. */
    private List<Result> measureDelayed(int port, Jedis redis) throws InterruptedException, ExecutionException {
        List<Result> results = new ArrayList<>();
        try (Nodes delayed = new Nodes(subject, port)) {
            for (Workload workload : workloads) {
                if (workload != Workload.NO_LOCK) {
                    Sample sample =
                            new Trial(delayed, redis).run(workload.load(), new WarmUp(warmUp.dividedBy(2)), measure);
                    results.add(new Result(round, Network.DELAYED, workload, subject, sample));
                }
            }
        }
        return results;
    }

    record Result(int round, Network network, Workload workload, Subject subject, Sample sample)
            implements Serializable {}
}
