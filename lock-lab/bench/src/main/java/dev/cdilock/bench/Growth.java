package dev.cdilock.bench;

import static dev.cdilock.bench.Table.number;
import static dev.cdilock.bench.Table.percent;
import static dev.cdilock.bench.Table.whole;

import dev.cdilock.LockSettings;
import java.time.Duration;
import java.util.List;

/** Measures what grows with the number of leases and of nodes, each size in a fresh JVM, and returns Markdown. */
record Growth(Plan plan, int port, Fork fork) {
    /** Longer than the lease, so that none survives without a renewal. */
    private static final Duration HOLD = LockSettings.defaults().lease().plusSeconds(2);

    String leases() throws Exception {
        Table table = new Table("Leases", "Lost", "Heap each, bytes", "Client CPU", "Redis CPU");
        for (int count : List.of(10_000, 100_000)) {
            ManyLeases.Result result = fork.run(new ManyLeases(port, count, HOLD));
            table.row(
                    whole(count),
                    whole(result.lost()),
                    whole(result.heapBytesEach()),
                    percent(result.clientCpu()),
                    percent(result.redisCpu()));
        }
        return "## Many leases\n\nHeld together on one node for " + HOLD.toSeconds()
                + " s, on the default lease. CPU is the share of one core meanwhile.\n\n" + table;
    }

    String nodes() throws Exception {
        Table table =
                new Table("Nodes", "Grants a second", "Script calls a grant", "Redis CPU a grant, µs", "Least served");
        double few = nodes(table, 2);
        double growth = nodes(table, 20) / few;
        return "## Many nodes\n\nOne thread on each node, one name, with work.\n\n" + table
                + "Calls a grant on 20 nodes are " + number("%.2fx", growth) + " those on 2.\n\n";
    }

    String footprint() throws Exception {
        Table table = new Table("Lock", "Threads", "Connections");
        for (Subject subject :
                plan.without(Subject.BACKGROUND).without(Subject.LIMIT).subjects()) {
            Footprint.Result result = fork.of(subject).run(new Footprint(subject, port, plan.measure()));
            table.row(subject.title, number("%.1f", result.threads()), number("%.1f", result.connections()));
        }
        return "## A node's threads and connections\n\nThe mean of two nodes, just after load from 32 threads each.\n\n"
                + table;
    }

    private double nodes(Table table, int count) throws Exception {
        Sample sample = fork.run(new ManyNodes(port, count, plan.warmUp(), plan.measure()));
        table.row(
                whole(count),
                whole(sample.cyclesPerSecond()),
                number("%.2f", sample.scriptCalls()),
                number("%.1f", sample.redisMicros()),
                percent(sample.leastServed()));
        return sample.scriptCalls();
    }
}
