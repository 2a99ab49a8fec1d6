package dev.cdilock.lab.history.check;

import dev.cdilock.lab.history.journal.Grant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The end of a primary's data, of which its successor may lack some or all.
 *
 * <p>It explains a clash only between a lease from the old primary and one from its successor, and only if the first was
 * last valid within one lease of the end: later than that, the successor has renewed it and so knows of it. Two leases
 * from the same side have no explanation. Whether one that is explained is also excused is for {@link Judge} to say.
 *
 * @param names the locks that the primary served
 * @param began the successor made no grant before this
 * @param ended the old primary made none after this; for one that was killed, the two are the same
 */
public record DataLoss(Kind kind, Set<String> names, Moment began, Moment ended) {
    /** What followed the old primary. */
    public enum Kind {
        /** The same server, restarted empty or flushed. */
        EMPTIED,
        /** Its replica, after its death. */
        FAILOVER,
        /** Its replica, by a failover by hand that every node could learn of, while it was still serving. */
        REPLACED,
        /** Its replica, while it was still serving nodes that were cut off with it. */
        TWO_PRIMARIES
    }

    /** Tells whether the lease was seen valid on both sides of the loss. */
    public boolean struck(Grant grant) {
        return grant.from() <= began.nanos() && grant.until() > ended.nanos() && names.contains(grant.name());
    }

    /** Tells whether the lease was struck, and then lasted so long that the successor must have confirmed it. */
    public boolean wasOutlivedBy(Grant grant) {
        return struck(grant) && grant.until() > ended.nanos() + grant.terms().lease();
    }

    /** Tells whether the grants, which do not fit together at a time, do so on each side of this loss. */
    boolean explains(List<Grant> clash, long time, Predicate<List<Grant>> fit) {
        return time > began.nanos()
                && names.contains(clash.get(0).name())
                && fit.test(clash.stream().filter(this::surelyCameBefore).toList())
                && fit.test(
                        clash.stream().filter(grant -> !mayBeForgotten(grant)).toList());
    }

    /** Tells whether one of the two may have come from each side. */
    boolean separates(Grant one, Grant other) {
        return names.contains(one.name())
                && ((mayBeForgotten(one) && !surelyCameBefore(other))
                        || (mayBeForgotten(other) && !surelyCameBefore(one)));
    }

    /** Tokens come from the clock, so two live primaries can make the same one. */
    boolean mayRepeat(String name, long token) {
        long minted = Grant.mintedAtMicros(token);
        return (kind == Kind.TWO_PRIMARIES || kind == Kind.REPLACED)
                && names.contains(name)
                && began.micros() < minted
                && minted <= ended.micros();
    }

    boolean mayBeForgotten(Grant grant) {
        boolean mayHaveComeBefore = grant.terms().exclusive()
                ? Grant.mintedAtMicros(grant.token()) <= ended.micros()
                : grant.requestedAt() <= ended.nanos();
        return mayHaveComeBefore
                && Math.max(grant.requestedAt(), grant.until())
                        <= ended.nanos() + grant.terms().lease();
    }

    private boolean surelyCameBefore(Grant grant) {
        return grant.terms().exclusive()
                ? Grant.mintedAtMicros(grant.token()) <= began.micros()
                : grant.from() <= began.nanos();
    }
}
