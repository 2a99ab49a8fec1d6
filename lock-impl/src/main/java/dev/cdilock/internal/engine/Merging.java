package dev.cdilock.internal.engine;

import dev.cdilock.internal.store.Merges;
import java.util.ArrayList;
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
    static boolean canTakePart(Grant grant, Effects effects) {
        return grant.isShareable
                && grant.validity.isUndisturbed(effects.now())
                && !grant.isFromAnOldPrimary(effects)
                && grant.headcount.merges().unconfirmed().isEmpty();
    }

    static void absorbOthers(Grant absorber, List<Grant> open, Effects effects) {
        if (open.size() < WORTH_MERGING || !canTakePart(absorber, effects)) {
            return;
        }
        for (Grant other : open) {
            if (!other.equals(absorber)
                    && other.terms.differsOnlyInTake(absorber.terms)
                    && canTakePart(other, effects)
                    && other.headcount.isConfirmed()
                    && other.cleanup != Cleanup.TOMBSTONE) {
                other.absorber = absorber;
            }
        }
        finish(open);
    }

    /** May be cut short anywhere, and must then run again before anything else is done to these grants. */
    static void finish(List<Grant> open) {
        for (Grant other : new ArrayList<>(open)) {
            Grant absorber = other.absorber;
            if (absorber != null) {
                absorber.validity.endNoLaterThan(other.validity);
                absorber.headcount.absorb(new Merges.Absorbed(other.id, other.ownership.tokenBase));
                absorber.ownership.takeOver(other.ownership, absorber);
                other.validity.release();
                other.alarm.cancel();
                open.remove(other);
            }
        }
    }
}
