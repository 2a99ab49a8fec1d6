package dev.cdilock.bench;

import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import redis.clients.jedis.Jedis;

/** One subject's JVM for one round. It answers the orders of a {@link RemoteContestant} until it is told to go. */
record Contestant(Subject subject, int redisPort, int ordersPort) implements Job<Boolean> {
    sealed interface Order extends Serializable {}

    /** Takes fresh nodes: a client that has just run one workload may still send calls for it during the next. */
    record Start(Workload workload, Servers servers, Duration warmUp) implements Order {}

    record Measure(Workload workload, Duration slice) implements Order {}

    /** Its answer is the {@link Sample}. */
    record Finish(Workload workload) implements Order {}

    record Leave() implements Order {}

    private record Started(Nodes nodes, Trial trial) {}

    @Override
    public Boolean run() throws Exception {
        Map<Workload, Started> started = new EnumMap<>(Workload.class);
        try (Socket parent = new Socket(InetAddress.getLoopbackAddress(), ordersPort);
                ObjectOutputStream answers = new ObjectOutputStream(parent.getOutputStream());
                ObjectInputStream orders = new ObjectInputStream(parent.getInputStream());
                Jedis redis = new Jedis(Subject.HOST, redisPort)) {
            parent.setTcpNoDelay(true);
            for (Object order = orders.readObject(); !(order instanceof Leave); order = orders.readObject()) {
                answers.writeObject(carryOut(order, started, redis));
                answers.flush();
            }
        }
        return true;
    }

    private Object carryOut(Object order, Map<Workload, Started> started, Jedis redis) throws Exception {
        if (order instanceof Start start) {
            Load load = start.workload().load();
            Nodes nodes = new Nodes(subject, load.body(), start.servers());
            Trial trial = new Trial(nodes, redis, subject == Subject.LIMIT ? load.atItsLimit() : load);
            started.put(start.workload(), new Started(nodes, trial));
            trial.warmUp(new WarmUp(start.warmUp()));
        } else if (order instanceof Measure measure) {
            Objects.requireNonNull(started.get(measure.workload())).trial().measure(measure.slice());
        } else if (order instanceof Finish finish) {
            Started ending = Objects.requireNonNull(started.remove(finish.workload()));
            try (Nodes unused = ending.nodes()) {
                return ending.trial().finish();
            }
        }
        return true;
    }
}
