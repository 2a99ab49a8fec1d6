package dev.cdilock.bench;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** The results of all rounds on one network. A figure that was not measured is NaN. */
record Standings(Network network, List<Heat.Result> results) {
    Standings {
        results = results.stream().filter(result -> result.network() == network).toList();
    }

    List<Workload> workloads() {
        return results.stream().map(Heat.Result::workload).distinct().sorted().toList();
    }

    List<Subject> subjects(Workload workload) {
        return results.stream()
                .filter(result -> result.workload() == workload)
                .map(Heat.Result::subject)
                .distinct()
                .sorted()
                .toList();
    }

    double median(Workload workload, Subject subject, ToDoubleFunction<Sample> figure) {
        return median(rounds(workload, subject, figure).toArray());
    }

    double rate(Workload workload, Subject subject) {
        return median(workload, subject, Sample::cyclesPerSecond);
    }

    DoubleSummaryStatistics rates(Workload workload, Subject subject) {
        return rounds(workload, subject, Sample::cyclesPerSecond).summaryStatistics();
    }

    /** Returns each peer's median. */
    DoubleStream peers(Workload workload, ToDoubleFunction<Sample> figure) {
        return subjects(workload).stream()
                .filter(subject -> subject != Subject.CDILOCK)
                .mapToDouble(peer -> median(workload, peer, figure));
    }

    double ratioToFasterPeer(Workload workload) {
        return rate(workload, Subject.CDILOCK)
                / peers(workload, Sample::cyclesPerSecond).max().orElse(Double.NaN);
    }

    static double median(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        return sorted.length == 0 ? Double.NaN : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    private DoubleStream rounds(Workload workload, Subject subject, ToDoubleFunction<Sample> figure) {
        return results.stream()
                .filter(result -> result.workload() == workload && result.subject() == subject)
                .map(Heat.Result::sample)
                .mapToDouble(figure);
    }
}
