package dev.cdilock.internal.engine.lock;

import dev.cdilock.internal.store.Merges;
import java.util.List;

/**
 * Keeps a node's grants on a name few, since each is an entry that every script on the name must read.
 *
 * <p>One grant absorbs others just before its renewal is sent. Their owners move to it at once, and it is valid no longer
 * than any of them until that renewal has replaced their entries.
 */
final class Merging {
    /** With this many, a renewal that is due anyway merges them. */
    private static final int WORTH_MERGING = 3;

    /** With more than this many, a renewal is sent for that purpose. */
    static final int TOO_MANY = 8;

    private Merging() {}

    /** A grant that is in any doubt stays apart, so that its loss takes no other with it. */
    static boolean canTakePart(Grant grant, Change change) {
        return grant.isShareable
                && grant.validity.isUndisturbed(change.now())
                && !grant.isFromAnOldPrimary(change)
                && grant.declaredSize.merges().unconfirmed().isEmpty();
    }

    static void absorbOthers(Grant absorber, List<Grant> open, Change change) {
        if (open.size() < WORTH_MERGING || !canTakePart(absorber, change)) {
            return;
        }
        for (Grant other : List.copyOf(open)) {
            if (!other.equals(absorber)
                    && other.terms.differsOnlyInTake(absorber.terms)
                    && canTakePart(other, change)
                    && other.declaredSize.isConfirmed()
                    && other.cleanup != Cleanup.TOMBSTONE) {
                absorber.validity.endNoLaterThan(other.validity);
                absorber.declaredSize.absorb(new Merges.Absorbed(other.id, other.ownership.tokenBase));
                absorber.ownership.takeOver(other.ownership, absorber);
                other.validity.release();
                other.alarm.cancel();
                open.remove(other);
            }
        }
    }
}
