package dev.cdilock.lab.history.run;

import dev.cdilock.testkit.RedisServer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;

/** The Redis under test, and its faults. */
interface Servers extends AutoCloseable {
    /**
     * How long a server may be silent before its peers replace it. Only the schedule starts failovers, so that the moment
     * of each loss is known.
     */
    String NEVER_BY_THEMSELVES_MILLIS = "60000";

    /** Returns every process that a client may connect to. */
    List<RedisServer> all();

    /** Returns the ports that a client is configured with. */
    List<Integer> entryPorts();

    default String masterName() {
        return "-";
    }

    /** The list of clients is filled before the first fault strikes. */
    List<Fault> faults(List<Client> clients);

    /** Returns the faults that leave some of the clients with an old primary, if the topology has any. */
    default List<Fault> partitions(List<Client> clients) {
        return List.of();
    }

    @Override
    void close();

    /** Returns the faults that every topology has. */
    static List<Fault> commonFaults(Function<SplittableRandom, RedisServer> somePrimary) {
        return List.of(
                new Fault("Redis frozen", 1, random -> {
                    RedisServer primary = somePrimary.apply(random);
                    return Fault.lasting(100, 1_500, primary::freeze, primary::thaw)
                            .inject(random);
                }),
                new Fault(
                        "scripts flushed",
                        1,
                        random -> "OK".equals(somePrimary.apply(random).command("SCRIPT", "FLUSH"))));
    }

    /**
     * Cuts a replica off for a moment, and then fails over to it. On loopback a replica is otherwise so close behind that
     * a failover seldom loses anything.
     */
    static void withStaleReplica(RedisServer replica, SplittableRandom random, Runnable failover)
            throws InterruptedException {
        cutOffFromItsPrimary(replica);
        Thread.sleep(random.nextInt(100, 600));
        failover.run();
        allowToFollow(replica);
    }

    static void cutOffFromItsPrimary(RedisServer replica) {
        // The primary has no password, so a replica that offers one cannot connect again.
        replica.command("CONFIG", "SET", "masterauth", "unwanted");
        replica.command("CLIENT", "KILL", "TYPE", "master");
    }

    static void allowToFollow(RedisServer server) {
        server.command("CONFIG", "SET", "masterauth", "");
        // Sentinel saved the configuration at the promotion, and a restart would bring the password back.
        server.command("CONFIG", "REWRITE");
    }
}
