package dev.cdilock.bench;

import java.util.List;
import java.util.Locale;

/** The race as an SVG bar chart: a panel for each network, and in it a group of bars for each workload. */
final class Chart {
    private static final int PANEL_WIDTH = 560;
    private static final int MARGIN = 16;
    private static final int LABEL_WIDTH = 180;
    private static final int LONGEST_BAR = 210;
    private static final int LINE = 18;
    private static final double PALE = 0.35;

    private final StringBuilder shapes = new StringBuilder();

    private Chart() {}

    static String svg(List<Standings> panels) {
        Chart chart = new Chart();
        chart.text(MARGIN, 24, "", "Lock-and-release cycles a second. Each group has its own scale.");
        chart.text(MARGIN, 24 + LINE, "", "A bar is solid up to the slowest round, and pale up to the fastest.");
        int height = 0;
        for (int i = 0; i < panels.size(); i++) {
            height = Math.max(height, chart.panel(panels.get(i), MARGIN + i * PANEL_WIDTH));
        }
        return String.format(Locale.ROOT, """
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %1$d %2$d" width="%1$d" height="%2$d" \
                role="img" font-family="sans-serif" font-size="12" fill="#1f2328">
                <title>Lock-and-release cycles a second, by workload and lock</title>
                <rect width="%1$d" height="%2$d" fill="#ffffff"/>
                %3$s</svg>
                """, MARGIN + panels.size() * PANEL_WIDTH, height + MARGIN, chart.shapes);
    }

    /** Returns where the panel ends. */
    private int panel(Standings standings, int x) {
        int y = 72;
        text(x, y, " font-size=\"15\" font-weight=\"bold\"", standings.network().title);
        for (Workload workload : standings.workloads()) {
            y = group(standings, workload, x, y + LINE + 10);
        }
        return y;
    }

    private int group(Standings standings, Workload workload, int x, int top) {
        text(x, top, " font-weight=\"bold\"", workload.title + ": " + workload.description);
        List<Subject> subjects = standings.subjects(workload);
        double fastest = subjects.stream()
                .mapToDouble(subject -> standings.rates(workload, subject).high())
                .reduce(1, Math::max);
        int y = top;
        for (Subject subject : subjects) {
            y += LINE;
            Range rates = standings.rates(workload, subject);
            int sure = (int) Math.ceil(LONGEST_BAR * rates.low() / fastest);
            int best = (int) Math.ceil(LONGEST_BAR * rates.high() / fastest);
            text(x, y, "", subject.titleOn(workload));
            bar(x + LABEL_WIDTH, y, best, subject, PALE);
            bar(x + LABEL_WIDTH, y, sure, subject, 1);
            text(x + LABEL_WIDTH + best + 6, y, "", rates.format("%,.0f"));
        }
        return y;
    }

    private void bar(int x, int y, int length, Subject subject, double opacity) {
        String colour = switch (subject) {
            case CDILOCK -> "#0969da";
            case BACKGROUND -> "#1a7f37";
            case LIMIT -> "#bf8700";
            case RELEASED -> "#8250df";
            case REDISSON, SPRING_SPIN, SPRING_PUBSUB -> "#7d8590";
        };
        shapes.append(String.format(
                Locale.ROOT,
                "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"13\" fill=\"%s\" fill-opacity=\"%.2f\"/>%n",
                x,
                y - 11,
                length,
                colour,
                opacity));
    }

    private void text(int x, int y, String attributes, String words) {
        shapes.append("<text x=\"" + x + "\" y=\"" + y + "\"" + attributes + ">" + words + "</text>\n");
    }
}
