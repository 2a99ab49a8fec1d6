package dev.cdilock.lab.history.run;

import dev.cdilock.lab.history.check.Span;
import dev.cdilock.lab.history.journal.Grant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The faults that struck, with times on the clock of the grants. Thread-safe. */
public final class FaultLog {
    private final List<String> lines = new ArrayList<>();
    private final Map<String, Long> counts = new TreeMap<>();
    private final Map<String, List<Span>> spans = new TreeMap<>();
    private final Map<String, List<Span>> spansByFault = new TreeMap<>();

    synchronized void struck(String target, String fault, long from) {
        long until = System.nanoTime();
        spans.computeIfAbsent(target, first -> new ArrayList<>()).add(new Span(from, until));
        spansByFault.computeIfAbsent(fault, first -> new ArrayList<>()).add(new Span(from, until));
        lines.add("%s to %s  %s: %s".formatted(Grant.time(from), Grant.time(until), target, fault));
        counts.merge(fault, 1L, Long::sum);
    }

    synchronized List<Span> spansOf(String target) {
        return List.copyOf(spans.getOrDefault(target, List.of()));
    }

    /** Tells whether such a fault was in force at some moment of the span. */
    public synchronized boolean struckDuring(String fault, Span span) {
        return spansByFault.getOrDefault(fault, List.of()).stream().anyMatch(span::overlaps);
    }

    synchronized int size() {
        return lines.size();
    }

    public synchronized List<String> lines() {
        return List.copyOf(lines);
    }

    public synchronized Map<String, Long> counts() {
        return new TreeMap<>(counts);
    }
}
