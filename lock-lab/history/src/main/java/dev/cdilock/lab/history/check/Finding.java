package dev.cdilock.lab.history.check;

import dev.cdilock.lab.history.journal.Grant;
import java.util.List;
import java.util.stream.Collectors;

/** A place where a rule did not hold. */
public record Finding(Rule rule, Standing standing, String evidence) {
    public static Finding violation(Rule rule, String evidence) {
        return new Finding(rule, Standing.UNEXPLAINED, evidence);
    }

    static Finding among(Rule rule, Standing standing, List<Grant> grants) {
        return new Finding(rule, standing, grants.stream().map(Grant::toString).collect(Collectors.joining("\n")));
    }

    public boolean isViolation() {
        return standing.isViolation();
    }

    @Override
    public String toString() {
        return "%s (%s: %s)\n%s"
                .formatted(rule, isViolation() ? "violation" : "excused", standing.words(), evidence.indent(4));
    }
}
