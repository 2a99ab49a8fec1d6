package dev.cdilock.bench;

import dev.cdilock.lab.support.database.Postgres;
import dev.cdilock.testkit.RedisServer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Runs the rounds, and reports on them. */
record Race(Plan plan, RedisServer redis, Fork fork) {
    private static final int PINGS = 2_000;

    /** Writes the chart and returns the tables. */
    String run() throws Exception {
        StringBuilder report = new StringBuilder();
        Map<Network, Servers> networks = new EnumMap<>(Network.class);
        List<Heat.Result> results;
        boolean needsADatabase =
                plan.has(Part.LOOPBACK) && plan.workloads().stream().anyMatch(Workload::needsADatabase);
        try (Postgres postgres = needsADatabase ? Postgres.durable() : null;
                DelayedLink link = plan.has(Part.DELAYED) ? DelayedLink.to(redis.port()) : null) {
            if (plan.has(Part.LOOPBACK)) {
                networks.put(Network.LOOPBACK, new Servers(redis.port(), postgres == null ? null : postgres.url()));
            }
            if (link != null) {
                networks.put(Network.DELAYED, new Servers(link.port()));
                report.append(delay(link));
            }
            results = rounds(networks);
        }
        List<Standings> all = networks.keySet().stream()
                .map(network -> new Standings(network, results))
                .filter(standings -> !standings.results().isEmpty())
                .toList();
        all.forEach(standings -> report.append(new RaceTables(standings).markdown()));
        Files.writeString(plan.out().resolve("benchmark.svg"), Chart.svg(all));
        return report.toString();
    }

    private List<Heat.Result> rounds(Map<Network, Servers> networks) throws Exception {
        List<Heat.Result> results = new ArrayList<>();
        for (int round = 1; round <= plan.rounds(); round++) {
            redis.command("FLUSHALL");
            results.addAll(new Round(round, plan, redis.port(), networks, fork).run());
        }
        return results;
    }

    private String delay(DelayedLink link) {
        double delayed = DelayedLink.roundTripMillis(link.port(), PINGS);
        double direct = DelayedLink.roundTripMillis(redis.port(), PINGS);
        return "A PING takes " + Table.number("%.2f ms", direct) + " over loopback and "
                + Table.number("%.2f ms", delayed) + " through the delay proxy, which adds "
                + Table.number("%.2f ms", delayed - direct) + " and runs on the same cores.\n\n";
    }
}
