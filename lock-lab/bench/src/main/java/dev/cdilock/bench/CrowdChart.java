package dev.cdilock.bench;

import java.util.List;
import java.util.Locale;

/** Cost against crowd size as an SVG: a row for each kind of Redis, a plot for each step, a line for each crowd. */
final class CrowdChart {
    private static final List<String> COLOURS =
            List.of("#0969da", "#1a7f37", "#57606a", "#8250df", "#bf8700", "#cf222e");
    private static final int LEFT = 56;
    private static final int TOP = 96;
    private static final int PLOT_WIDTH = 180;
    private static final int PLOT_HEIGHT = 160;
    private static final int COLUMN = PLOT_WIDTH + 70;
    private static final int ROW = PLOT_HEIGHT + 76;
    private static final int LEGEND_ENTRY = 130;
    private static final int GRID_LINES = 4;

    private final StringBuilder shapes = new StringBuilder();

    /** The top of every plot, in µs. */
    private final double ceiling;

    private CrowdChart(List<CrowdResults> rows) {
        double highest = rows.stream()
                .flatMap(row -> row.samples().stream())
                .flatMap(sample -> sample.medianMicros().values().stream())
                .filter(Double::isFinite)
                .reduce(10.0, Math::max);
        double unit = GRID_LINES * Math.pow(10, Math.floor(Math.log10(highest / GRID_LINES)));
        ceiling = Math.ceil(highest / unit) * unit;
    }

    static String svg(List<CrowdResults> rows) {
        CrowdChart chart = new CrowdChart(rows);
        chart.text(
                16,
                24,
                "start",
                "Redis's time for one script run, in microseconds, against the number of holders or waiters of one name.");
        chart.legend(rows.get(0).kinds());
        for (int row = 0; row < rows.size(); row++) {
            int x = LEFT;
            for (CrowdStep step : CrowdStep.values()) {
                chart.plot(rows.get(row), step, x, TOP + row * ROW);
                x += COLUMN;
            }
        }
        return String.format(
                Locale.ROOT,
                """
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %1$d %2$d" width="%1$d" height="%2$d" \
                role="img" font-family="sans-serif" font-size="12" fill="#1f2328">
                <title>Redis's time for one script run, by the size of the crowd</title>
                <rect width="%1$d" height="%2$d" fill="#ffffff"/>
                %3$s</svg>
                """,
                LEFT + CrowdStep.values().length * COLUMN - 30,
                TOP + rows.size() * ROW - 40,
                chart.shapes);
    }

    private void legend(List<CrowdKind> kinds) {
        int x = 20;
        for (CrowdKind kind : kinds) {
            dot(x, 42, kind);
            text(x + 8, 46, "start", kind.title);
            x += LEGEND_ENTRY;
        }
    }

    private void plot(CrowdResults results, CrowdStep step, int left, int top) {
        text(left, top - 26, "start", results.title());
        text(left, top - 11, "start", "<tspan font-weight=\"bold\">" + step.title + "</tspan>");
        int bottom = top + PLOT_HEIGHT;
        for (int i = 0; i <= GRID_LINES; i++) {
            double y = bottom - PLOT_HEIGHT * i / (double) GRID_LINES;
            line(left, y, left + PLOT_WIDTH, y, "#d0d7de");
            text(left - 8, y + 4, "end", Table.whole(ceiling * i / GRID_LINES));
        }
        List<Integer> sizes = results.sizes();
        sizes.forEach(size -> text(left + across(size, sizes), bottom + 18, "middle", Table.whole(size)));
        for (CrowdKind kind : results.kinds()) {
            double lastX = Double.NaN;
            double lastY = Double.NaN;
            for (CrowdSample sample : results.of(kind)) {
                double x = left + across(sample.size(), sizes);
                double y = bottom - PLOT_HEIGHT * sample.micros(step) / ceiling;
                if (Double.isFinite(y)) {
                    dot(x, y, kind);
                    if (Double.isFinite(lastY)) {
                        line(lastX, lastY, x, y, colour(kind));
                    }
                }
                lastX = x;
                lastY = y;
            }
        }
    }

    /** Places a size on a logarithmic axis. */
    private static double across(int size, List<Integer> sizes) {
        double least = sizes.get(0);
        return sizes.size() == 1
                ? 0
                : PLOT_WIDTH * Math.log(size / least) / Math.log(sizes.get(sizes.size() - 1) / least);
    }

    @SuppressWarnings("EnumOrdinal") // Any colour will do, so long as each kind keeps its own.
    private static String colour(CrowdKind kind) {
        return COLOURS.get(kind.ordinal());
    }

    private void dot(double x, double y, CrowdKind kind) {
        shapes.append(String.format(
                Locale.ROOT, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\" fill=\"%s\"/>%n", x, y, colour(kind)));
    }

    private void line(double x1, double y1, double x2, double y2, String colour) {
        shapes.append(String.format(
                Locale.ROOT, "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\"/>%n", x1, y1, x2, y2, colour));
    }

    private void text(double x, double y, String anchor, String words) {
        shapes.append(String.format(
                Locale.ROOT, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>%n", x, y, anchor, words));
    }
}
