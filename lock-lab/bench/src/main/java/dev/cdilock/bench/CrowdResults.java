package dev.cdilock.bench;

import java.util.List;

/** The crowds on one kind of Redis. Each kind of crowd has the same sizes, in rising order. */
record CrowdResults(String title, List<CrowdSample> samples) {
    List<CrowdKind> kinds() {
        return samples.stream().map(CrowdSample::kind).distinct().toList();
    }

    List<Integer> sizes() {
        return samples.stream().map(CrowdSample::size).distinct().toList();
    }

    List<CrowdSample> of(CrowdKind kind) {
        return samples.stream().filter(sample -> sample.kind() == kind).toList();
    }

    /** Returns the cost in the largest crowd over that in the smallest, or NaN with only one size. */
    double growth(CrowdKind kind, CrowdStep step) {
        List<CrowdSample> rising = of(kind);
        return rising.size() < 2
                ? Double.NaN
                : rising.get(rising.size() - 1).micros(step) / rising.get(0).micros(step);
    }
}
