package dev.cdilock.bench;

import static dev.cdilock.bench.Subject.CDILOCK;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The results of all rounds on one network. A figure that was not measured is NaN. */
record Standings(Network network, List<Heat.Result> results) {
    Standings {
        results = results.stream().filter(result -> result.network() == network).toList();
    }

    List<Workload> workloads() {
        return results.stream().map(Heat.Result::workload).distinct().sorted().toList();
    }

    List<Subject> subjects(Workload workload) {
        return on(workload).map(Heat.Result::subject).distinct().sorted().toList();
    }

    double median(Workload workload, Subject subject, ToDoubleFunction<Sample> figure) {
        return range(workload, subject, figure).median();
    }

    Range rates(Workload workload, Subject subject) {
        return range(workload, subject, Sample::cyclesPerSecond);
    }

    Range ratioToFastestPeer(Workload workload, Subject subject) {
        return ratio(
                workload,
                subject,
                other -> other.workload() == workload && other.subject().isPeer());
    }

    Range ratioToRelease(Workload workload) {
        return ratio(workload, CDILOCK, other -> other.workload() == workload && other.subject() == Subject.RELEASED);
    }

    /** Several names have the limit of one, in whose heat they run. */
    Range ratioToLimit(Workload workload) {
        Workload limited = workload.extendsSolo() ? Workload.SOLO : workload;
        return ratio(workload, CDILOCK, other -> other.workload() == limited && other.subject() == Subject.LIMIT);
    }

    /** How many times as long a subject's call takes as its own call on one name. */
    Range timeAgainstSolo(Workload workload, Subject subject) {
        return ratio(Workload.SOLO, subject, other -> other.workload() == workload && other.subject() == subject);
    }

    /** Divides a subject's rate in each round by the best of the others in that same round. */
    private Range ratio(Workload workload, Subject subject, Predicate<Heat.Result> others) {
        return Range.of(on(workload)
                .filter(result -> result.subject() == subject)
                .mapToDouble(ours -> ours.sample().cyclesPerSecond() / bestRate(ours.round(), others)));
    }

    private double bestRate(int round, Predicate<Heat.Result> among) {
        return results.stream()
                .filter(result -> result.round() == round && among.test(result))
                .mapToDouble(result -> result.sample().cyclesPerSecond())
                .max()
                .orElse(Double.NaN);
    }

    Range range(Workload workload, Subject subject, ToDoubleFunction<Sample> figure) {
        return Range.of(on(workload)
                .filter(result -> result.subject() == subject)
                .map(Heat.Result::sample)
                .mapToDouble(figure));
    }

    private Stream<Heat.Result> on(Workload workload) {
        return results.stream().filter(result -> result.workload() == workload);
    }
}
