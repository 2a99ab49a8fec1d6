package dev.cdilock.lab.history.check;

/** A stretch of time on the clock of the grants. */
public record Span(long from, long until) {
    public boolean overlaps(Span other) {
        return from <= other.until && other.from <= until;
    }
}
