package dev.cdilock.bench;

import dev.cdilock.bench.ScriptLog.Phase;
import dev.cdilock.bench.ScriptLog.Run;
import java.io.Serializable;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What one crowd cost Redis, from its first request to its last release.
 *
 * @param medianMicros the median script run of each step; NaN where there was none
 * @param restMicros Redis's time in scripts, in each second at rest
 * @param longest which script ran longest, and when
 * @param overLimit how many runs took longer than {@link #LIMIT_MICROS}
 * @param failures how many members were refused, lost their lease or were not served in time
 */
record CrowdSample(
        CrowdKind kind,
        int size,
        Map<CrowdStep, Double> medianMicros,
        double restMicros,
        long longestMicros,
        String longest,
        int runs,
        long overLimit,
        int failures)
        implements Serializable {
    static final long LIMIT_MICROS = 10_000;

    static CrowdSample of(CrowdKind kind, int size, List<Run> runs, Duration rest, int failures) {
        Map<CrowdStep, Double> medians = new EnumMap<>(CrowdStep.class);
        for (CrowdStep step : CrowdStep.values()) {
            if (step.appliesTo(kind)) {
                medians.put(
                        step,
                        Range.of(runs.stream().filter(step::isServedBy).mapToDouble(Run::micros))
                                .median());
            }
        }
        long atRest = runs.stream()
                .filter(run -> run.phase() == Phase.RESTING)
                .mapToLong(Run::micros)
                .sum();
        Run longest = runs.stream()
                .max(Comparator.comparingLong(Run::micros))
                .orElseThrow(() -> new IllegalStateException("Redis's slow log has no script of the " + kind.title));
        return new CrowdSample(
                kind,
                size,
                medians,
                atRest * 1e3 / rest.toMillis(),
                longest.micros(),
                longest.script() + ", " + longest.phase().name().toLowerCase(Locale.ROOT),
                runs.size(),
                runs.stream().filter(run -> run.micros() > LIMIT_MICROS).count(),
                failures);
    }

    double micros(CrowdStep step) {
        return medianMicros.getOrDefault(step, Double.NaN);
    }
}
