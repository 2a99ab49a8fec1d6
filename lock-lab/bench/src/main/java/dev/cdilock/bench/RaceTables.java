package dev.cdilock.bench;

import static dev.cdilock.bench.Subject.BACKGROUND;
import static dev.cdilock.bench.Subject.CDILOCK;
import static dev.cdilock.bench.Subject.RELEASED;
import static dev.cdilock.bench.Table.number;
import static dev.cdilock.bench.Table.percent;
import static dev.cdilock.bench.Table.whole;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The race on one network, in Markdown: speed against the peers and the release, fairness, then every figure. */
record RaceTables(Standings standings) {
    private static final String RATE = "%,.0f";
    private static final String RATIO = "%.2fx";

    String markdown() {
        return "## " + standings.network().title + "\n\nLock-and-release cycles a second.\n\n" + speed()
                + againstTheLimit() + severalNames() + unrelatedQueries() + withBackgroundRelease()
                + againstTheRelease() + fairness()
                + "Round trips (reads by Redis, the work's included) and CPU time are per cycle. A wait counts from the start of its slice at the earliest.\n\n"
                + details();
    }

    private Table speed() {
        List<Subject> columns = Stream.of(Subject.values())
                .filter(subject -> subject == CDILOCK || subject.isPeer())
                .toList();
        List<String> headings = new ArrayList<>(List.of("Workload"));
        columns.forEach(subject -> headings.add(subject.title));
        headings.add("Against the fastest peer");
        Table table = new Table(headings.toArray(String[]::new));
        for (Workload workload : standings.workloads()) {
            List<String> cells = new ArrayList<>(List.of(workload.title + ": " + workload.description));
            columns.forEach(
                    subject -> cells.add(standings.rates(workload, subject).format(RATE)));
            cells.add(standings.ratioToFastestPeer(workload, CDILOCK).format(RATIO));
            table.row(cells);
        }
        return table;
    }

    private String againstTheLimit() {
        Table table = new Table("Workload", "Its limit", "The limit's rate", "cdi-lock ÷ the limit");
        for (Workload workload : workloadsOf(CDILOCK)) {
            table.row(
                    workload.title,
                    workload.limit().title,
                    standings
                            .rates(workload.extendsSolo() ? Workload.SOLO : workload, Subject.LIMIT)
                            .format(RATE),
                    standings.ratioToLimit(workload).format(RATIO));
        }
        return workloadsOf(Subject.LIMIT).isEmpty() ? "" : "Against the limits.\n\n" + table;
    }

    private String severalNames() {
        List<Workload> compared =
                standings.workloads().stream().filter(Workload::extendsSolo).toList();
        Table table = new Table("Workload", "Lock", "Its time ÷ that of one name");
        for (Workload workload : compared) {
            for (Subject subject : standings.subjects(workload)) {
                table.row(
                        workload.title,
                        subject.title,
                        standings.timeAgainstSolo(workload, subject).format(RATIO));
            }
        }
        return compared.isEmpty() ? "" : "Several names in a call.\n\n" + table;
    }

    private String unrelatedQueries() {
        List<Subject> compared = standings.subjects(Workload.ONE_ROW);
        Table table = new Table("Lock", "Median, ms", "99th percentile, ms");
        for (Subject subject : compared) {
            table.row(
                    subject.titleOn(Workload.ONE_ROW),
                    standings
                            .range(
                                    Workload.ONE_ROW,
                                    subject,
                                    sample -> sample.unrelatedQuery().medianMillis())
                            .format("%.2f"),
                    standings
                            .range(
                                    Workload.ONE_ROW,
                                    subject,
                                    sample -> sample.unrelatedQuery().p99Millis())
                            .format("%.2f"));
        }
        return compared.isEmpty()
                ? ""
                : "An unrelated query through a node's pool of 10, while one row is hot.\n\n" + table;
    }

    private String withBackgroundRelease() {
        List<Workload> compared = workloadsOf(BACKGROUND);
        Table table = new Table(
                "Workload", CDILOCK.title, "Against the fastest peer", BACKGROUND.title, "Against the fastest peer");
        for (Workload workload : compared) {
            Range ratio = standings.ratioToFastestPeer(workload, BACKGROUND);
            table.row(
                    workload.title,
                    standings.rates(workload, CDILOCK).format(RATE),
                    standings.ratioToFastestPeer(workload, CDILOCK).format(RATIO),
                    standings.rates(workload, BACKGROUND).format(RATE),
                    ratio.format(RATIO));
        }
        return compared.isEmpty()
                ? ""
                : "With `cdilock.background-release`, beside the default. The peers wait for their releases.\n\n"
                        + table;
    }

    private String againstTheRelease() {
        List<Workload> compared = workloadsOf(RELEASED);
        Table table = new Table("Workload", CDILOCK.title, RELEASED.title, "New ÷ released", "Slower");
        for (Workload workload : compared) {
            Range now = standings.rates(workload, CDILOCK);
            Range released = standings.rates(workload, RELEASED);
            table.row(
                    workload.title,
                    now.format(RATE),
                    released.format(RATE),
                    standings.ratioToRelease(workload).format(RATIO),
                    standings.ratioToRelease(workload).high() < 1 ? "**yes**" : "no");
        }
        return compared.isEmpty()
                ? ""
                : "Against the last release. It is slower if it is behind in every round.\n\n" + table;
    }

    private Table fairness() {
        Table table = new Table("Workload", "Lock", "Least-served thread, against the mean");
        for (Subject subject : List.of(CDILOCK, BACKGROUND)) {
            for (Workload workload : workloadsOf(subject)) {
                if (workload.load().threads() > 1) {
                    Range share = standings.range(workload, subject, sample -> 100 * sample.leastServed());
                    table.row(workload.title, subject.title, share.format("%.1f%%"));
                }
            }
        }
        return table;
    }

    private List<Workload> workloadsOf(Subject subject) {
        return standings.workloads().stream()
                .filter(workload -> standings.subjects(workload).contains(subject))
                .toList();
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
                        subject.titleOn(workload),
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
