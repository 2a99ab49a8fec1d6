package dev.cdilock.lab.history.check;

import dev.cdilock.lab.history.journal.Grant;
import java.util.ArrayList;
import java.util.List;

/** {@link Rule#MIN_HOLD}, counted from the start of the call, since the grant cannot have come sooner. */
final class MinHold {
    /** Redis counts in whole milliseconds. */
    private static final long ROUNDING = 1_000_000;

    private MinHold() {}

    static List<Finding> check(List<Grant> byStart, Judge judge) {
        List<Finding> findings = new ArrayList<>();
        List<Grant> keepingOut = new ArrayList<>();
        for (Grant arrival : byStart) {
            if (arrival.wasValid()) {
                keepingOut.removeIf(
                        earlier -> earlier.requestedAt() + earlier.terms().minHold() - ROUNDING <= arrival.from());
                for (Grant earlier : keepingOut) {
                    findings.add(
                            Finding.among(Rule.MIN_HOLD, judge.ofPair(earlier, arrival), List.of(earlier, arrival)));
                }
                if (arrival.terms().exclusive() && arrival.terms().minHold() > 0) {
                    keepingOut.add(arrival);
                }
            }
        }
        return findings;
    }
}
