package dev.cdilock.internal.engine.lock;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Terms;
import org.jspecify.annotations.Nullable;

/**
 * One name that the store has granted to this node: for how long is its {@link Validity}, to whom its {@link Ownership},
 * and for how many its {@link DeclaredSize}.
 */
final class Grant {
    /** For this long after a shared grant was asked for and found nobody waiting, other readers may join it. */
    private static final long JOINABLE = MILLISECONDS.toNanos(50);

    /** Monitors are unfair, so without this limit a few busy threads would take most of the turns. */
    private static final int MOST_JOINS = 96;

    final String id;
    final Validity validity;
    final Ownership ownership;
    final DeclaredSize declaredSize;
    final Alarm alarm = new Alarm();
    Cleanup cleanup;

    /** Only a downgrade changes them. */
    Terms terms;

    /** Whether it may have several owners: it is not exclusive, and has neither {@code minHold} nor {@code maxHold}. */
    final boolean isShareable;

    private long joinableUntil;
    private int joinsLeft;

    /** Set once the store is being told to let go of it, which at the end of its maxHold is before its owner leaves. */
    @Nullable
    Release release;

    Grant(
            String id,
            Terms terms,
            Cleanup cleanup,
            Validity validity,
            Ownership ownership,
            int take,
            boolean isShareable) {
        this.id = id;
        this.terms = terms;
        this.cleanup = cleanup;
        this.validity = validity;
        this.ownership = ownership;
        this.isShareable = isShareable;
        declaredSize = new DeclaredSize(take);
    }

    Renewal renewal(long now) {
        long minHoldLeft = Math.max(0, terms.minHoldMillis() - NANOSECONDS.toMillis(now - ownership.grantedAt));
        int size = ownership.size();
        Terms left = new Terms(terms.permits(), size, terms.leaseMillis(), minHoldLeft);
        return new Renewal(
                id,
                ownership.tokenBase,
                left,
                validity.confirmedAt(),
                declaredSize.needsResizing(size),
                declaredSize.merges());
    }

    /** Tells whether the store has been told of another size than it has now. */
    boolean isResizeDue() {
        return ownership.size() != declaredSize.declared();
    }

    /** Tells whether the store keeps others out for permits that no owner has, or for a writer that is now a reader. */
    boolean hasSpareRoom() {
        return (isResizeDue() && !isShared()) || declaredSize.isDowngradeUnsent();
    }

    boolean isFromAnOldPrimary(Change change) {
        return validity.confirmedAt() < change.store.primaryChangedAt();
    }

    boolean standsFor(String entryId) {
        return id.equals(entryId) || declaredSize.isAbsorbing(entryId);
    }

    boolean isShared() {
        return terms.permits() == Terms.SHARED;
    }

    /** Tells whether plain waiters of its node need no place in the store's queue while it lasts. */
    boolean isWorthWaitingOut() {
        return !validity.isOver() && !isShared();
    }

    boolean canPassTo(Terms wanted, long now) {
        return ownership.mayHandOff(now)
                && validity.isSurelyValid(now)
                && !validity.hasMaxHold()
                && terms.minHoldMillis() == 0
                && terms.differsOnlyInTake(wanted);
    }

    void openToReaders() {
        joinableUntil = validity.confirmedAt() + JOINABLE;
        joinsLeft = MOST_JOINS;
    }

    void countJoin() {
        joinsLeft--;
    }

    boolean isJoinable(Terms wanted, long now) {
        return joinsLeft > 0 && now < joinableUntil && validity.isSurelyValid(now) && terms.differsOnlyInTake(wanted);
    }

    /** Tells whether the owner of so many permits may re-enter on these terms, which must be no stronger than its own. */
    boolean covers(int take, Terms wanted) {
        int held = terms.permits();
        boolean isNoStronger = held == wanted.permits() || (held != Terms.SHARED && held < wanted.permits());
        return held == Terms.EXCLUSIVE || (isNoStronger && wanted.take() <= take);
    }

    String holder() {
        return ownership.method() + " on this node";
    }
}
