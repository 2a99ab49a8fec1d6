package dev.cdilock.bench;

import dev.cdilock.bench.ScriptLog.Phase;
import dev.cdilock.bench.ScriptLog.Run;
import dev.cdilock.redis.RedisLocks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.Level;
import java.util.logging.Logger;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.RedisClusterClient;

/**
 * Measures every kind of crowd at every size on one Redis or Cluster. The crowds of one size settle and rest together,
 * each on its own name and nodes. They gather, are visited and drain one after another.
 *
 * @param ports a standalone Redis, or the primaries of a Cluster
 * @param settle long enough for every grant to be renewed once
 */
record CrowdTrial(List<Integer> ports, List<CrowdKind> kinds, List<Integer> sizes, Duration settle, Duration rest)
        implements Job<List<CrowdSample>> {
    static final int VISITS = 40;

    private static final int CLOSERS = 32;
    private static final Logger ENGINE_LOG = Logger.getLogger("dev.cdilock.internal.engine");

    @Override
    public List<CrowdSample> run() throws InterruptedException {
        // A warning for each lost lease would bury the report, which counts them.
        ENGINE_LOG.setLevel(Level.SEVERE);
        Map<CrowdKind, CrowdNodes> nodes = new EnumMap<>(CrowdKind.class);
        try (RedisClusterClient cluster =
                ports.size() > 1 ? RedisClusterClient.create(new HostAndPort(Subject.HOST, ports.get(0))) : null) {
            try {
                for (CrowdKind kind : kinds) {
                    nodes.put(
                            kind,
                            new CrowdNodes(() -> cluster != null
                                    ? RedisLocks.builder(cluster)
                                    : RedisLocks.builder(Subject.uri(ports.get(0)))));
                }
                List<CrowdSample> samples = new ArrayList<>();
                for (int size : sizes) {
                    samples.addAll(measure(size, nodes));
                }
                return samples;
            } finally {
                nodes.values().forEach(CrowdNodes::close);
            }
        }
    }

    private List<CrowdSample> measure(int size, Map<CrowdKind, CrowdNodes> nodes) throws InterruptedException {
        System.err.println("Crowds of " + Table.whole(size));
        List<Crowd> crowds = new ArrayList<>();
        nodes.forEach((kind, own) -> {
            String name = "crowd:" + size + ":" + kind;
            own.awaitReady(name);
            crowds.add(new Crowd(kind, name, own));
        });
        List<ScriptLog> logs = ports.stream().map(ScriptLog::new).toList();
        ExecutorService closers = Executors.newFixedThreadPool(CLOSERS);
        try {
            for (Crowd crowd : crowds) {
                crowd.gather(size);
            }
            Thread.sleep(settle.toMillis());
            begin(Phase.RESTING, logs);
            Thread.sleep(rest.toMillis());
            probe(crowds, logs);
            begin(Phase.DRAINING, logs);
            List<Integer> failures = new ArrayList<>();
            for (Crowd crowd : crowds) {
                failures.add(crowd.drain(closers));
            }
            List<Run> runs = logs.stream().flatMap(log -> log.runs().stream()).toList();
            List<CrowdSample> samples = new ArrayList<>();
            for (int i = 0; i < crowds.size(); i++) {
                Crowd crowd = crowds.get(i);
                List<Run> own = runs.stream()
                        .filter(run -> run.key().contains(crowd.name))
                        .toList();
                samples.add(CrowdSample.of(crowd.kind, size, own, rest, failures.get(i)));
            }
            return samples;
        } finally {
            closers.shutdown();
            logs.forEach(ScriptLog::close);
        }
    }

    private static void probe(List<Crowd> crowds, List<ScriptLog> logs) {
        begin(Phase.VISITING, logs);
        for (Crowd crowd : crowds) {
            for (int i = 0; i < VISITS; i++) {
                crowd.visit();
            }
        }
        begin(Phase.REPLACING, logs);
        for (Crowd crowd : crowds) {
            if (CrowdStep.MEMBER_RELEASE.appliesTo(crowd.kind)) {
                // One on each node: a newcomer's grant is not yet merged, so more would change the crowd's shape.
                for (int i = 0; i < CrowdNodes.MEMBERS; i++) {
                    crowd.replaceOldest();
                }
            }
        }
    }

    private static void begin(Phase phase, List<ScriptLog> logs) {
        logs.forEach(log -> log.begin(phase));
    }
}
