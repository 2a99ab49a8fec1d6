package dev.cdilock.bench;

import static dev.cdilock.bench.Table.atMost;
import static dev.cdilock.bench.Table.number;
import static dev.cdilock.bench.Table.whole;

import java.util.ArrayList;
import java.util.List;

/** The crowds on one kind of Redis, in Markdown: how each step's cost grows, then each crowd's longest script. */
record CrowdTables(CrowdResults results) {
    private static final double MOST_GROWTH = 3;

    String markdown() {
        return "### " + results.title()
                + "\n\nRedis's time for one script run in µs, by the size of the crowd. A dash means that no script ran.\n\n"
                + growth()
                + "From the first request until the crowd has drained. A member fails if it is refused, loses its lease or is not served.\n\n"
                + lifetimes();
    }

    private Table growth() {
        List<Integer> sizes = results.sizes();
        List<String> headings = new ArrayList<>(List.of("Crowd", "Step"));
        sizes.forEach(size -> headings.add(whole(size)));
        headings.add(whole(sizes.get(sizes.size() - 1)) + " ÷ " + whole(sizes.get(0)));
        headings.add(number("At most %.0fx", MOST_GROWTH));
        Table table = new Table(headings.toArray(String[]::new));
        for (CrowdKind kind : results.kinds()) {
            for (CrowdStep step : CrowdStep.values()) {
                if (step.appliesTo(kind)) {
                    List<String> cells = new ArrayList<>(List.of(kind.title, step.title));
                    results.of(kind).forEach(sample -> cells.add(whole(sample.micros(step))));
                    double growth = results.growth(kind, step);
                    cells.addAll(List.of(number("%.2fx", growth), atMost(growth, MOST_GROWTH)));
                    table.row(cells);
                }
            }
        }
        return table;
    }

    private Table lifetimes() {
        Table table = new Table(
                "Crowd",
                "Size",
                "At rest, µs a second",
                "Script runs",
                "Longest",
                "Over 10 ms",
                "None over",
                "Members failed",
                "None failed");
        for (CrowdKind kind : results.kinds()) {
            for (CrowdSample sample : results.of(kind)) {
                table.row(
                        kind.title,
                        whole(sample.size()),
                        whole(sample.restMicros()),
                        whole(sample.runs()),
                        number("%,.2f ms", sample.longestMicros() / 1e3) + " (" + sample.longest() + ")",
                        whole((double) sample.overLimit()),
                        atMost((double) sample.overLimit(), 0),
                        whole(sample.failures()),
                        atMost(sample.failures(), 0));
            }
        }
        return table;
    }
}
