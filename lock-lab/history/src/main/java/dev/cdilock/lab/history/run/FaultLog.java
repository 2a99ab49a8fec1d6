package dev.cdilock.lab.history.run;

import dev.cdilock.lab.history.journal.Grant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The faults that struck, with times on the clock of the grants. Thread-safe. */
final class FaultLog {
    private final List<String> lines = new ArrayList<>();
    private final Map<String, Long> counts = new TreeMap<>();

    synchronized void struck(String target, String fault, long from) {
        lines.add("%s to %s  %s: %s".formatted(Grant.time(from), Grant.time(System.nanoTime()), target, fault));
        counts.merge(fault, 1L, Long::sum);
    }

    synchronized int size() {
        return lines.size();
    }

    synchronized List<String> lines() {
        return List.copyOf(lines);
    }

    synchronized Map<String, Long> counts() {
        return new TreeMap<>(counts);
    }
}
