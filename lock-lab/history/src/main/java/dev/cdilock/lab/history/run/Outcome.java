package dev.cdilock.lab.history.run;

import dev.cdilock.lab.history.check.Finding;
import dev.cdilock.lab.history.check.History;
import dev.cdilock.lab.history.check.Rule;
import dev.cdilock.lab.history.check.Standing;
import dev.cdilock.lab.history.journal.Grant;
import dev.cdilock.lab.history.journal.Style;
import dev.cdilock.lab.history.journal.Tally;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The figures and findings of a run.
 *
 * @param namesByStyle names granted, so an acquire of two counts twice
 * @param furthestPastMaxWait the most by which a call outlasted its {@code maxWait}, less its JVM's stalls
 * @param slowestRecovery the longest time from the end of a round's faults until every worker had been served
 */
record Outcome(
        List<Finding> findings,
        Map<Tally, Long> tallies,
        Map<Style, Long> namesByStyle,
        long handOffs,
        long writes,
        long deposits,
        Map<String, Long> faults,
        LossFigures losses,
        Duration furthestPastMaxWait,
        Duration slowestRecovery,
        Duration took) {
    static Outcome of(
            History history,
            List<Finding> findings,
            Map<Tally, Long> tallies,
            long deposits,
            Map<String, Long> faults,
            Duration furthestPastMaxWait,
            Duration slowestRecovery,
            Duration took) {
        return new Outcome(
                findings,
                tallies,
                history.grants().stream()
                        .collect(Collectors.groupingBy(grant -> grant.terms().style(), Collectors.counting())),
                history.grants().stream().filter(Grant::handedOff).count(),
                history.writes().values().stream().mapToLong(List::size).sum() - deposits,
                deposits,
                faults,
                LossFigures.of(history),
                furthestPastMaxWait,
                slowestRecovery,
                took);
    }

    List<Finding> violations() {
        return findings.stream().filter(Finding::isViolation).toList();
    }

    long count(Standing standing, Rule rule) {
        return findings.stream()
                .filter(finding -> finding.standing() == standing && finding.rule() == rule)
                .count();
    }

    long count(Tally tally) {
        return tallies.getOrDefault(tally, 0L);
    }

    long faultCount() {
        return faults.values().stream().mapToLong(Long::longValue).sum();
    }
}
