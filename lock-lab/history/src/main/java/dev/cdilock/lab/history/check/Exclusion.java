package dev.cdilock.lab.history.check;

import dev.cdilock.lab.history.journal.Grant;
import java.util.ArrayList;
import java.util.List;

/** {@link Rule#EXCLUSION}: the holders of a name can first clash only when one arrives, so it looks at each arrival. */
final class Exclusion {
    private Exclusion() {}

    static List<Finding> check(List<Grant> byStart, Judge judge) {
        List<Finding> findings = new ArrayList<>();
        List<Grant> holders = new ArrayList<>();
        for (Grant arrival : byStart) {
            if (arrival.wasValid()) {
                holders.removeIf(holder -> holder.until() <= arrival.from());
                holders.add(arrival);
                if (!fit(holders)) {
                    Standing standing = judge.ofClash(holders, arrival.from(), Exclusion::fit);
                    findings.add(Finding.among(Rule.EXCLUSION, standing, holders));
                }
            }
        }
        return findings;
    }

    /** Readers fit with readers only. Otherwise all that is taken must fit the smallest limit, which for a writer is 1. */
    private static boolean fit(List<Grant> holders) {
        int taken = holders.stream().mapToInt(holder -> holder.terms().take()).sum();
        return holders.stream().allMatch(holder -> holder.terms().shared())
                || holders.stream().allMatch(holder -> taken <= holder.terms().permits());
    }
}
