package dev.cdilock.bench;

import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** A Markdown table, and the ways in which its cells are written. */
final class Table {
    private final StringBuilder text = new StringBuilder();

    Table(String... headings) {
        row(headings);
        row(Collections.nCopies(headings.length, "---"));
    }

    Table row(String... cells) {
        return row(List.of(cells));
    }

    Table row(List<String> cells) {
        text.append("| ").append(String.join(" | ", cells)).append(" |\n");
        return this;
    }

    @Override
    public String toString() {
        return text + "\n";
    }

    /** Formats a figure, or a dash if it was not measured. */
    static String number(String format, double value) {
        return Double.isFinite(value) ? String.format(Locale.ROOT, format, value) : "-";
    }

    static String whole(double value) {
        return number("%,.0f", value);
    }

    static String percent(double share) {
        return number("%.1f%%", share * 100);
    }
}
