package dev.cdilock.bench;

import static dev.cdilock.bench.Table.number;
import static dev.cdilock.bench.Table.whole;

import java.util.ArrayList;
import java.util.List;

/** The crowds on one kind of Redis, in Markdown: how each step's cost grows, then each crowd's longest script. */
record CrowdTables(CrowdResults results) {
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
        Table table = new Table(headings.toArray(String[]::new));
        for (CrowdKind kind : results.kinds()) {
            for (CrowdStep step : CrowdStep.values()) {
                if (step.appliesTo(kind)) {
                    List<String> cells = new ArrayList<>(List.of(kind.title, step.title));
                    results.of(kind).forEach(sample -> cells.add(whole(sample.micros(step))));
                    cells.add(number("%.2fx", results.growth(kind, step)));
                    table.row(cells);
                }
            }
        }
        return table;
    }

    private Table lifetimes() {
        Table table = new Table(
                "Crowd", "Size", "At rest, µs a second", "Script runs", "Longest", "Over 10 ms", "Members failed");
        for (CrowdKind kind : results.kinds()) {
            for (CrowdSample sample : results.of(kind)) {
                table.row(
                        kind.title,
                        whole(sample.size()),
                        whole(sample.restMicros()),
                        whole(sample.runs()),
                        number("%,.2f ms", sample.longestMicros() / 1e3) + " (" + sample.longest() + ")",
                        whole((double) sample.overLimit()),
                        whole(sample.failures()));
            }
        }
        return table;
    }
}
