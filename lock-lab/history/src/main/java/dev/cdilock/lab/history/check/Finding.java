package dev.cdilock.lab.history.check;

import dev.cdilock.lab.history.journal.Grant;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A place where a rule did not hold.
 *
 * @param inLossWindow whether a {@link DataLoss} explains it; if not, it is a violation
 */
public record Finding(Rule rule, boolean inLossWindow, String evidence) {
    public static Finding violation(Rule rule, String evidence) {
        return new Finding(rule, false, evidence);
    }

    static Finding among(Rule rule, boolean inLossWindow, List<Grant> grants) {
        return new Finding(
                rule, inLossWindow, grants.stream().map(Grant::toString).collect(Collectors.joining("\n")));
    }

    @Override
    public String toString() {
        return rule + (inLossWindow ? " (inside a data-loss window)\n" : "\n") + evidence.indent(4);
    }
}
