package dev.cdilock.lab.history.check;

import dev.cdilock.lab.history.journal.Grant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The death of a primary whose successor may lack its writes.
 *
 * <p>It explains a clash only between a lease from the dead primary and one from its successor, and only if the first was
 * last valid within one lease of the death: later than that, the successor has renewed it and so knows of it. Two
 * leases from the same side have no excuse.
 *
 * @param names the locks that the primary served
 * @param at {@link System#nanoTime} after the process was gone and before a successor was started or promoted
 * @param atMicros the wall clock at the same moment, to compare with tokens
 */
public record DataLoss(Set<String> names, long at, long atMicros) {
    /** Tells whether the grants, which do not fit together at a time, do so on each side of this loss. */
    boolean explains(List<Grant> clash, long time, Predicate<List<Grant>> fit) {
        return time > at
                && names.contains(clash.get(0).name())
                && fit.test(clash.stream().filter(this::surelyCameBefore).toList())
                && fit.test(
                        clash.stream().filter(grant -> !mayBeForgotten(grant)).toList());
    }

    /** Tells whether the successor could have granted {@code later} for not knowing of {@code earlier}. */
    boolean separates(Grant earlier, Grant later) {
        return names.contains(earlier.name()) && mayBeForgotten(earlier) && !surelyCameBefore(later);
    }

    private boolean surelyCameBefore(Grant grant) {
        return grant.terms().exclusive() ? grant.mintedAtMicros() <= atMicros : grant.from() <= at;
    }

    private boolean mayBeForgotten(Grant grant) {
        boolean mayHaveComeBefore =
                grant.terms().exclusive() ? grant.mintedAtMicros() <= atMicros : grant.requestedAt() <= at;
        return mayHaveComeBefore
                && Math.max(grant.requestedAt(), grant.until())
                        <= at + grant.terms().lease();
    }
}
