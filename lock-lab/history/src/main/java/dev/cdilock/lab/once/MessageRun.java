package dev.cdilock.lab.once;

import dev.cdilock.lab.history.run.FaultLog;
import dev.cdilock.lab.once.node.Launch;
import dev.cdilock.lab.once.node.Mode;
import dev.cdilock.lab.once.node.NodeMain;
import dev.cdilock.lab.support.Java;
import dev.cdilock.testkit.RedisServer;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;

/**
 * One run, in one mode.
 *
 * @param classPath the nodes'
 * @param folder where {@code faults.log} and the nodes' logs go
 */
record MessageRun(Mode mode, int messages, Duration lease, long seed, String classPath, Path folder) {
    private static final int NODES = 3;
    private static final Duration STUCK_AFTER = Duration.ofMinutes(3);

    Outcome execute() throws Exception {
        Files.createDirectories(folder);
        long start = System.nanoTime();
        SplittableRandom random = new SplittableRandom(seed);
        FaultLog log = new FaultLog();
        Broker broker = new Broker(new Schedule(random.split(), messages), lease);
        List<Node> nodes = new ArrayList<>();
        try (RedisServer redis = RedisServer.start();
                Effects effects =
                        mode.hasDatabase() ? new Effects.Rows() : new Effects.Counters(folder.resolve("counters"))) {
            try {
                Launch launch = new Launch(mode, redis.uri().toString(), lease, effects.address());
                while (nodes.size() < NODES) {
                    nodes.add(new Node(command(launch, nameOf(nodes.size())), broker));
                }
                for (Node node : nodes) {
                    node.awaitReady();
                }
                deliverAll(broker, redis, nodes, new Faults(log, broker, shortestGap(), lease, random));
                nodes.forEach(Node::requireAlive);
            } finally {
                nodes.forEach(Node::close);
                Files.write(folder.resolve("faults.log"), log.lines());
            }
            long[] counts = effects.count(messages);
            return new Outcome(mode, broker.traffic(), log, counts, Duration.ofNanos(System.nanoTime() - start));
        }
    }

    private void deliverAll(Broker broker, RedisServer redis, List<Node> nodes, Faults faults)
            throws InterruptedException, ExecutionException {
        try (faults) {
            faults.strike(redis);
            for (int i = 0; i < nodes.size(); i++) {
                faults.strike(nameOf(i), nodes.get(i));
            }
            broker.open();
            while (!broker.isDone() && !faults.haveFailed()) {
                if (broker.sinceTheLastAcknowledgement().compareTo(STUCK_AFTER) > 0) {
                    throw new IllegalStateException("Nothing was acknowledged for " + STUCK_AFTER + ": see " + folder);
                }
                Thread.sleep(100);
                broker.redeliverOverdue();
            }
        }
    }

    /** A long run strikes each target about a dozen times. */
    private int shortestGap() {
        return Math.max(1_500, messages / 20);
    }

    private ProcessBuilder command(Launch launch, String name) {
        ProcessBuilder java = Java.quick()
                .options("-XX:-UsePerfData", "-Xmx192m", "-Xmn48m")
                .classPath(classPath)
                .main(NodeMain.class)
                .redirectError(Redirect.appendTo(folder.resolve(name + ".log").toFile()));
        java.environment().putAll(launch.toEnvironment());
        return java;
    }

    private static String nameOf(int node) {
        return "node-" + node;
    }
}
