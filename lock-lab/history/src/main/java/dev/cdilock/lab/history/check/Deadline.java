package dev.cdilock.lab.history.check;

import dev.cdilock.lab.history.journal.Grant;
import dev.cdilock.lab.history.journal.Wait;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** {@link Rule#DEADLINE}. No fault excuses a breach. */
public final class Deadline {
    private static final long MILLIS = 1_000_000;

    /** A busy machine can keep one thread off the CPU while the one that measures stalls runs on time. */
    private static final Duration ALLOWANCE = Duration.ofMillis(500);

    private Deadline() {}

    /** Judges the worst wait of each worker, given by the worker's name. */
    public static List<Finding> check(Map<String, Wait> worst, Duration grace) {
        long limit = grace.plus(ALLOWANCE).toNanos();
        return worst.entrySet().stream()
                .filter(entry -> entry.getValue().pastMaxWait() > limit)
                .map(entry -> Finding.violation(Rule.DEADLINE, evidence(entry.getKey(), entry.getValue())))
                .toList();
    }

    private static String evidence(String worker, Wait wait) {
        return "%s: a call at %s with a maxWait of %d ms took %d ms, of which its JVM stood still for %d ms"
                .formatted(
                        worker,
                        Grant.time(wait.startedAt()),
                        wait.maxWait() / MILLIS,
                        wait.took() / MILLIS,
                        wait.stalled() / MILLIS);
    }
}
