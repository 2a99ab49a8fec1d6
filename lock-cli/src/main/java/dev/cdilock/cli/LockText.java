package dev.cdilock.cli;

import dev.cdilock.LockInspector.Holder;
import dev.cdilock.LockInspector.LockInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Locks as people read them. */
final class LockText {
    private static final List<String> HEADINGS =
            List.of("NAME", "WAITERS", "LONGEST WAIT", "MODE", "AGE", "TOKEN", "NODE", "THREAD", "METHOD");

    /** A longer cell pushes its own row out, and not the whole table. */
    private static final int WIDEST_COLUMN = 40;

    private static final String NONE = "-";

    private final Escapes escapes;

    LockText(Escapes escapes) {
        this.escapes = escapes;
    }

    /** Has a whole row for each grant, so that {@code grep} finds all of it. */
    List<String> table(List<LockInfo> locks) {
        List<List<String>> rows = new ArrayList<>(List.of(HEADINGS));
        for (LockInfo lock : locks) {
            if (lock.holders().isEmpty()) {
                rows.add(row(lock, Collections.nCopies(6, NONE)));
            }
            Grant.of(lock).forEach(grant -> rows.add(row(lock, cells(grant))));
        }
        int[] widths = new int[HEADINGS.size()];
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                int width = row.get(column).length();
                widths[column] = Math.max(widths[column], width > WIDEST_COLUMN ? 0 : width);
            }
        }
        return rows.stream().map(row -> aligned(row, widths)).toList();
    }

    private List<String> row(LockInfo lock, List<String> grant) {
        List<String> row = new ArrayList<>(HEADINGS.size());
        row.add(shown(lock.name()));
        row.add(Integer.toString(lock.waiters()));
        row.add(lock.waiters() == 0 ? NONE : time(lock.longestWait()));
        row.addAll(grant);
        return row;
    }

    private List<String> cells(Grant grant) {
        Holder holder = grant.holder();
        return List.of(
                mode(grant),
                time(holder.age()),
                Long.toString(holder.token()),
                shown(holder.node()),
                shown(holder.thread()),
                shown(holder.method()));
    }

    private static String aligned(List<String> row, int[] widths) {
        StringBuilder line = new StringBuilder(row.get(0));
        for (int column = 1; column < widths.length; column++) {
            int padding = Math.max(0, widths[column - 1] - row.get(column - 1).length());
            line.append(" ".repeat(padding + 2)).append(row.get(column));
        }
        return line.toString();
    }

    List<String> details(LockInfo lock, List<Grant> grants) {
        List<String> lines = new ArrayList<>();
        lines.add("Name     " + shown(lock.name()));
        lines.add("Waiters  " + lock.waiters()
                + (lock.waiters() == 0 ? "" : ", the longest for " + time(lock.longestWait())));
        for (Grant grant : grants) {
            Holder holder = grant.holder();
            lines.add("");
            lines.add("Token    " + holder.token());
            lines.add("Mode     " + mode(grant));
            lines.add("Age      " + time(holder.age()));
            lines.add("Expires  in " + time(holder.remaining()) + ", unless it is renewed");
            lines.add("Node     " + shown(holder.node()));
            lines.add("Thread   " + shown(holder.thread()));
            lines.add("Method   " + shown(holder.method()));
        }
        return lines;
    }

    private static String mode(Grant grant) {
        return grant.holder().mode() + (grant.count() == 1 ? "" : " x" + grant.count());
    }

    private String shown(String text) {
        return text.isEmpty() ? NONE : escapes.exact(text);
    }

    /** Spells a duration in its two largest units. */
    static String time(Duration time) {
        if (time.toDays() > 0) {
            return time.toDays() + "d" + time.toHoursPart() + "h";
        }
        if (time.toHours() > 0) {
            return time.toHours() + "h" + time.toMinutesPart() + "m";
        }
        if (time.toMinutes() > 0) {
            return time.toMinutes() + "m" + time.toSecondsPart() + "s";
        }
        return time.toSeconds() > 0 ? time.toSeconds() + "." + time.toMillisPart() / 100 + "s" : time.toMillis() + "ms";
    }
}
