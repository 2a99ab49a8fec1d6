package dev.cdilock.bench;

import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import redis.clients.jedis.Jedis;

/**
 * One subject's turn in one round. It takes each workload over loopback and then, with the code warm, with the delay.
 * A warm-up runs straight into its measurement, with the same threads and connections.
 *
 * @param ports where to connect for each network that is measured
 */
record Heat(
        int round,
        Subject subject,
        List<Workload> workloads,
        Lineup lineup,
        int redisPort,
        Map<Network, Integer> ports,
        Duration warmUp,
        Duration measure)
        implements Job<List<Heat.Result>> {

    @Override
    public List<Result> run() throws InterruptedException, ExecutionException {
        List<Result> results = new ArrayList<>();
        for (Workload workload : workloads) {
            if (measures(workload, Network.LOOPBACK)) {
                Sample sample = trial(workload, redisPort, warmUp, measure);
                results.add(new Result(round, Network.LOOPBACK, workload, subject, sample));
            } else if (measures(workload, Network.DELAYED)) {
                // With the delay there are too few cycles to set the compiler going.
                trial(workload, redisPort, warmUp, Duration.ZERO);
            }
            Integer delayedPort = ports.get(Network.DELAYED);
            if (delayedPort != null && measures(workload, Network.DELAYED)) {
                Sample sample = trial(workload, delayedPort, warmUp.dividedBy(2), measure);
                results.add(new Result(round, Network.DELAYED, workload, subject, sample));
            }
        }
        return results;
    }

    boolean isEmpty() {
        return workloads.stream()
                .noneMatch(workload -> measures(workload, Network.LOOPBACK) || measures(workload, Network.DELAYED));
    }

    private boolean measures(Workload workload, Network network) {
        return ports.containsKey(network) && lineup.includes(subject, workload, network);
    }

    /** Takes fresh nodes: a client that has just run one workload may still send calls for it during the next. */
    private Sample trial(Workload workload, int port, Duration spell, Duration window)
            throws InterruptedException, ExecutionException {
        try (Jedis redis = new Jedis(Subject.HOST, redisPort);
                Nodes nodes = new Nodes(subject, port)) {
            return new Trial(nodes, redis).run(workload.load(), new WarmUp(spell), window);
        }
    }

    record Result(int round, Network network, Workload workload, Subject subject, Sample sample)
            implements Serializable {}
}
