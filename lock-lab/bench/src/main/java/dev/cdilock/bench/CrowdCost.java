package dev.cdilock.bench;

import dev.cdilock.LockSettings;
import dev.cdilock.testkit.RedisCluster;
import dev.cdilock.testkit.RedisServer;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Measures what a crowd on one name costs Redis, on servers of its own, since it changes their slow log. */
record CrowdCost(Plan plan, Fork fork) {
    private static final int PRIMARIES = 3;

    /** A lease is renewed after a third of its length. The rest is room for a late timer. */
    private static final Duration RENEWAL_PERIOD =
            LockSettings.defaults().lease().dividedBy(3).plusMillis(300);

    /** Writes the chart and returns the tables. */
    String run() throws Exception {
        List<CrowdResults> all = new ArrayList<>();
        try (RedisServer redis = RedisServer.start()) {
            all.add(measure("Standalone", List.of(redis)));
        }
        try (RedisCluster cluster = RedisCluster.start(PRIMARIES, 0)) {
            all.add(measure("Cluster of " + PRIMARIES + " primaries", cluster.nodes()));
        }
        Files.writeString(plan.out().resolve("crowd.svg"), CrowdChart.svg(all));
        StringBuilder report = new StringBuilder(method());
        all.forEach(results -> report.append(new CrowdTables(results).markdown()));
        return report.toString();
    }

    private CrowdResults measure(String title, List<RedisServer> servers) throws Exception {
        System.err.println(title);
        List<Integer> ports = servers.stream().map(RedisServer::port).toList();
        return new CrowdResults(
                title, fork.run(new CrowdTrial(ports, plan.crowds(), plan.crowdSizes(), RENEWAL_PERIOD, rest())));
    }

    /** Never too short to see a renewal. */
    private Duration rest() {
        return plan.measure().compareTo(RENEWAL_PERIOD) > 0 ? plan.measure() : RENEWAL_PERIOD;
    }

    private String method() {
        return "## Crowds\n\nA crowd is spread over " + CrowdNodes.MEMBERS
                + " nodes and asks for one name all at once. Waiters stand behind one exclusive holder."
                + " Times are Redis's own, from its slow log, and a step's cost is its median script run."
                + " After one renewal period the crowd rests for " + Table.number("%.1f s", rest().toMillis() / 1e3)
                + ", and every run in that time counts as a renewal, of a grant or a place."
                + " Then a node with no member acquires and releases, or takes a place and gives it up, "
                + CrowdTrial.VISITS
                + " times. The slow log counts elapsed time, so a run is longer if Redis loses its core meanwhile.\n\n";
    }
}
