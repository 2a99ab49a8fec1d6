package dev.cdilock.lab.history.journal;

/**
 * The time that a worker spent in an acquire or a {@code close()}, in nanoseconds.
 *
 * @param maxWait 0 for a {@code close()}
 * @param stalled the part of it in which the whole JVM stood still
 */
public record Wait(long startedAt, long maxWait, long took, long stalled) {
    public long pastMaxWait() {
        return took - stalled - maxWait;
    }
}
