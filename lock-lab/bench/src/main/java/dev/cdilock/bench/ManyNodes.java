package dev.cdilock.bench;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import redis.clients.jedis.Jedis;

/** The relay workload on any number of nodes. */
record ManyNodes(int port, int count, Duration warmUp, Duration measure) implements Job<Sample> {
    @Override
    public Sample run() throws InterruptedException, ExecutionException {
        try (Nodes nodes = new Nodes(Subject.CDILOCK, Load.Body.GET_AND_SET, new Servers(port));
                Jedis redis = new Jedis(Subject.HOST, port)) {
            return new Trial(nodes, redis, new Load(count, 1, Load.Names.ONE, Load.Body.GET_AND_SET))
                    .run(new WarmUp(warmUp), measure);
        }
    }
}
