package dev.cdilock.internal.engine.lock;

import dev.cdilock.internal.store.Merges;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the store has been told of a grant's size. Each renewal tells it again.
 *
 * <p>Permits are safe because a grant's owners never have more than any renewal has declared, except by absorbing other
 * grants, whose entries count until a renewal replaces them.
 */
final class DeclaredSize {
    private int declared;
    private boolean wasEverResized;
    private boolean isDowngradeUnsent;
    private Merges merges = Merges.NONE;

    /** For permits that were given back since the last renewal was sent, and before that. */
    private @Nullable Receipt unsent;

    private @Nullable Receipt unconfirmed;

    DeclaredSize(int granted) {
        declared = granted;
        wasEverResized = granted > 1;
    }

    int declared() {
        return declared;
    }

    Merges merges() {
        return merges;
    }

    boolean needsResizing(int size) {
        return wasEverResized || size > 1 || merges.count() > 0;
    }

    void absorb(Merges.Absorbed other) {
        List<Merges.Absorbed> more = new ArrayList<>(merges.unconfirmed());
        more.add(other);
        merges = new Merges(merges.count() + 1, more);
    }

    boolean isAbsorbing(String id) {
        return merges.unconfirmed().stream().anyMatch(listed -> listed.id().equals(id));
    }

    Receipt giveBack(long now) {
        if (unsent == null) {
            unsent = new Receipt(now);
        }
        return unsent;
    }

    void declare(int size) {
        wasEverResized |= size > 1;
        gatherReceipts();
        declared = size;
        isDowngradeUnsent = false;
    }

    /** A downgrade gives back the right to write. */
    Receipt downgrade(long now) {
        Receipt receipt = giveBack(now);
        wasEverResized = true;
        isDowngradeUnsent = true;
        return receipt;
    }

    boolean isDowngradeUnsent() {
        return isDowngradeUnsent;
    }

    /** Returns one receipt for all that has been given back and is not confirmed. */
    @Nullable
    Receipt gatherReceipts() {
        if (unsent != null) {
            unsent.cover(unconfirmed);
            unconfirmed = unsent;
            unsent = null;
        }
        return unconfirmed;
    }

    void confirmed(Change change) {
        if (unconfirmed != null) {
            unconfirmed.settle(false, change);
            unconfirmed = null;
        }
        if (!merges.unconfirmed().isEmpty()) {
            merges = new Merges(merges.count(), List.of());
        }
    }

    /** Lets the closers go with no confirmation. */
    void endWaits(boolean wasLost, Change change) {
        if (unconfirmed != null) {
            unconfirmed.settle(wasLost, change);
        }
        if (unsent != null) {
            unsent.settle(wasLost, change);
        }
    }

    /** When the oldest permit that the store may still count was given back, or {@link Long#MAX_VALUE}. */
    long givingBackSince() {
        return unconfirmed != null ? unconfirmed.since() : unsent != null ? unsent.since() : Long.MAX_VALUE;
    }

    boolean isConfirmed() {
        return unsent == null && unconfirmed == null && merges.unconfirmed().isEmpty();
    }
}
