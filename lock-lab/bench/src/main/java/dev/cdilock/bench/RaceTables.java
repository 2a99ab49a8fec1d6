package dev.cdilock.bench;

import static dev.cdilock.bench.Subject.CDILOCK;
import static dev.cdilock.bench.Subject.RELEASED;
import static dev.cdilock.bench.Table.atLeast;
import static dev.cdilock.bench.Table.atMost;
import static dev.cdilock.bench.Table.below;
import static dev.cdilock.bench.Table.number;
import static dev.cdilock.bench.Table.percent;
import static dev.cdilock.bench.Table.whole;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The race on one network, in Markdown: speed against the peers and the release, the other targets, then every figure. */
record RaceTables(Standings standings) {
    private static final String RATE = "%,.0f";
    private static final String RATIO = "%.2fx";
    private static final double LEAST_SHARE = 0.8;

    /** Two, and room for the pings and renewals that fall into a measurement. */
    private static final double SOLO_ROUND_TRIPS = 2.05;

    String markdown() {
        return "## " + standings.network().title + "\n\nLock-and-release cycles a second.\n\n" + speed()
                + againstTheRelease() + targets()
                + "Round trips (reads by Redis, the work's included) and CPU time are per cycle. A wait counts from the start of the measurement at the earliest.\n\n"
                + details();
    }

    private Table speed() {
        List<Subject> columns = Stream.of(Subject.values())
                .filter(subject -> subject != RELEASED)
                .toList();
        List<String> headings = new ArrayList<>(List.of("Workload"));
        columns.forEach(subject -> headings.add(subject.title));
        headings.addAll(List.of("Against the fastest peer", "Target", "Result"));
        Table table = new Table(headings.toArray(String[]::new));
        for (Workload workload : standings.workloads()) {
            List<String> cells = new ArrayList<>(List.of(workload.title + ": " + workload.description));
            columns.forEach(
                    subject -> cells.add(standings.rates(workload, subject).format(RATE)));
            Range ratio = standings.ratioToFastestPeer(workload);
            double target = standings.network() == Network.DELAYED ? 1 : workload.target;
            cells.addAll(List.of(ratio.format(RATIO), number("%.1fx", target), atLeast(ratio.low(), target)));
            table.row(cells);
        }
        return table;
    }

    private String againstTheRelease() {
        List<Workload> compared = standings.workloads().stream()
                .filter(workload -> standings.subjects(workload).contains(RELEASED))
                .toList();
        Table table = new Table("Workload", CDILOCK.title, RELEASED.title, "New ÷ released", "Not slower");
        for (Workload workload : compared) {
            Range now = standings.rates(workload, CDILOCK);
            Range released = standings.rates(workload, RELEASED);
            table.row(
                    workload.title,
                    now.format(RATE),
                    released.format(RATE),
                    standings.ratioToRelease(workload).format(RATIO),
                    atLeast(now.high(), released.low()));
        }
        return compared.isEmpty()
                ? ""
                : "Against the last release. It is slower if its fastest round is below the release's slowest.\n\n"
                        + table;
    }

    private Table targets() {
        Table table = new Table("Target", "cdi-lock", "Bound", "Result");
        for (Workload workload : standings.workloads()) {
            String name = workload.title + ": ";
            if (workload == Workload.SOLO) {
                double trips = standings.median(workload, CDILOCK, Sample::roundTrips);
                table.row(name + "round trips a cycle", number("%.2f", trips), "2", atMost(trips, SOLO_ROUND_TRIPS));
            }
            if (workload == Workload.HOT_WORK && standings.network() == Network.LOOPBACK) {
                Range share = standings.ratioToNoLock(workload);
                table.row(name + "against no lock", share.format(RATIO), "0.80x", atLeast(share.low(), LEAST_SHARE));
            }
            if (workload.load().threads() > 1) {
                double share = standings.median(workload, CDILOCK, Sample::leastServed);
                table.row(name + "least-served thread", percent(share), "80% of the mean", atLeast(share, LEAST_SHARE));
            }
            if (workload.contended()) {
                double ours = standings.median(workload, CDILOCK, Sample::worstWaitMillis);
                double best =
                        standings.peers(workload, Sample::worstWaitMillis).min().orElse(Double.NaN);
                table.row(
                        name + "worst wait",
                        millis(ours),
                        number("%,.1f ms, the best peer's", best),
                        below(ours, best));
            }
        }
        return table;
    }

    private Table details() {
        Table table = new Table(
                "Workload",
                "Lock",
                "Median cycles a second",
                "Slowest to fastest round",
                "Least served",
                "Worst wait",
                "Round trips",
                "Script calls",
                "Client CPU, µs",
                "Redis CPU, µs",
                "JIT busy");
        for (Workload workload : standings.workloads()) {
            for (Subject subject : standings.subjects(workload)) {
                Range rates = standings.rates(workload, subject);
                table.row(
                        workload.title,
                        workload == Workload.NO_LOCK ? "none" : subject.title,
                        whole(rates.median()),
                        rates.format(RATE),
                        percent(standings.median(workload, subject, Sample::leastServed)),
                        millis(standings.median(workload, subject, Sample::worstWaitMillis)),
                        number("%.2f", standings.median(workload, subject, Sample::roundTrips)),
                        number("%.2f", standings.median(workload, subject, Sample::scriptCalls)),
                        number("%.1f", standings.median(workload, subject, Sample::clientMicros)),
                        number("%.1f", standings.median(workload, subject, Sample::redisMicros)),
                        percent(standings.median(workload, subject, Sample::compiling)));
            }
        }
        return table;
    }

    private static String millis(double value) {
        return number("%,.1f ms", value);
    }
}
