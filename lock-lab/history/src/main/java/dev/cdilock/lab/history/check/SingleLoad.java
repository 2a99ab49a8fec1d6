package dev.cdilock.lab.history.check;

import dev.cdilock.lab.history.journal.Grant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@link Rule#SINGLE_LOAD}. A loader that died or lost its lease before it had stored does not count. */
final class SingleLoad {
    private SingleLoad() {}

    static List<Finding> check(List<Grant> byStart, Judge judge) {
        List<Finding> findings = new ArrayList<>();
        Map<Long, Grant> loaders = new HashMap<>();
        for (Grant second : byStart) {
            Grant first = second.filled() == 0 ? null : loaders.put(second.filled(), second);
            if (first != null) {
                findings.add(Finding.among(Rule.SINGLE_LOAD, judge.ofPair(first, second), List.of(first, second)));
            }
        }
        return findings;
    }
}
