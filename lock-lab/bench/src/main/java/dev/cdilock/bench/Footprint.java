package dev.cdilock.bench;

import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import redis.clients.jedis.Jedis;

/** Counts a node's threads and connections just after load. It takes two nodes to make one wait for a message. */
record Footprint(Subject subject, int port, Duration load) implements Job<Footprint.Result> {
    private static final int NODES = 2;

    @Override
    public Result run() throws InterruptedException, ExecutionException {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        try (Jedis redis = new Jedis(Subject.HOST, port);
                Nodes nodes = new Nodes(subject, Load.Body.EMPTY, new Servers(port))) {
            Counters before = Counters.read(redis);
            int threadsBefore = threads.getThreadCount();
            for (Load.Names names : List.of(Load.Names.ONE_PER_THREAD, Load.Names.ONE)) {
                new Trial(nodes, redis, new Load(NODES, 32, names, Load.Body.EMPTY))
                        .run(WarmUp.NONE, load.dividedBy(2));
            }
            return new Result(
                    (threads.getThreadCount() - threadsBefore) / (double) NODES,
                    Counters.read(redis).since(before).connections() / NODES);
        }
    }

    record Result(double threads, double connections) implements Serializable {}
}
