package dev.cdilock.internal.engine;

import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Merges;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The grants of one name that callers have open, and their renewals. A lost grant stays here and in the store until its
 * owner closes it or it expires, as the body may still be running. Only the end of its {@code maxHold} releases it sooner.
 */
final class Grants {
    /** A count of readers is only for people, so it can wait, and most such grants are over by then. */
    private static final long READER_COUNT_LAG = TimeUnit.MILLISECONDS.toNanos(100);

    private final String name;
    private final Releases releases;
    private final List<Grant> open = new ArrayList<>(1);

    Grants(String name, Releases releases) {
        this.name = name;
        this.releases = releases;
    }

    void add(Grant grant) {
        open.add(grant);
    }

    /** Starts the renewals of a new grant that has got its owners. */
    void start(Grant grant, Effects effects) {
        if (grant.hasSpareRoom()) {
            Receipt unused = grant.headcount.giveBack(effects.now());
        }
        followConfirmation(grant, effects);
        if (open.size() > Merging.TOO_MANY && grant.isShareable) {
            for (Grant oldest : open) {
                if (oldest.terms.differsOnlyInTake(grant.terms) && Merging.canTakePart(oldest, effects)) {
                    if (!oldest.equals(grant)) {
                        renew(oldest, effects);
                    }
                    return;
                }
            }
        }
    }

    /** An old primary's answer may come after {@link #renewAll} has asked the new one. */
    private void followConfirmation(Grant grant, Effects effects) {
        if (grant.isFromAnOldPrimary(effects) || grant.hasSpareRoom()) {
            renew(grant, effects);
        } else {
            follow(grant, effects);
        }
    }

    /** Does what the grant's validity now calls for: sets its timer, or tells its callers of the loss. */
    private void follow(Grant grant, Effects effects) {
        if (!grant.validity.isOver()) {
            boolean unused = bringResizeForward(grant, effects);
            grant.alarm.set(effects.at(grant.validity.wakeAt(), later -> renew(grant, later)));
            return;
        }
        grant.alarm.cancel();
        String loss = grant.validity.loss();
        if (loss != null) {
            grant.headcount.endWaits(false, effects);
            grant.ownership.callers().forEach(caller -> caller.lost(name, loss));
            if (grant.validity.isMaxHoldOver(effects.now()) && !effects.isShuttingDown()) {
                startRelease(grant, effects.now(), effects);
            }
        }
    }

    private static boolean bringResizeForward(Grant grant, Effects effects) {
        return grant.isResizeDue() && grant.validity.renewBy(effects.now() + (grant.isShared() ? READER_COUNT_LAG : 0));
    }

    private void renew(Grant grant, Effects effects) {
        long sentAt = effects.now();
        if (grant.validity.mayRenew(sentAt)) {
            Merging.absorbOthers(grant, open, effects);
            Ownership ownership = grant.ownership;
            Label label = new Label(ownership.method(), ownership.handOffs(), effects.waitingOut(grant.id));
            Renewal renewal = grant.renewal(sentAt);
            int merges = renewal.merges().count();
            effects.renew(renewal, label, (answer, later) -> renewalAnswered(grant, sentAt, merges, answer, later));
            grant.headcount.declare(renewal.terms().take());
            grant.validity.renewalSent();
        }
        follow(grant, effects);
    }

    private void renewalAnswered(Grant grant, long sentAt, int merges, Answer answer, Effects effects) {
        Validity validity = grant.validity;
        boolean wasHeld = answer instanceof Answer.Found found && found.wasHeld();
        boolean isUnknown =
                answer instanceof Answer.Failed failed && failed.failure().mayHaveRun();
        if ((wasHeld || isUnknown) && grant.isFromAnOldPrimary(effects)) {
            cleanUpAfterReclaim(grant, isUnknown, effects);
        }
        // After an error two renewals can be in flight, and the older says nothing of what the newer has absorbed.
        if (validity.isOver() || merges != grant.headcount.merges().count()) {
            return;
        }
        if (wasHeld) {
            grant.headcount.confirmed(effects);
            validity.renewed(sentAt, effects.primaryConfirmedAt(), effects.now());
            followConfirmation(grant, effects);
            return;
        }
        if (answer instanceof Answer.Failed failed) {
            validity.renewalFailed(failed.failure(), effects.now());
            if (validity.keepsFailing()) {
                grant.headcount.endWaits(false, effects);
            }
        } else {
            validity.checkClock(effects.now());
            grant.headcount.endWaits(!validity.isOver(), effects);
            validity.lose("Redis no longer has it: its key was deleted, evicted or lost in a restart or failover");
        }
        follow(grant, effects);
    }

    /** A renewal that became a reclaim makes the grant again, even behind its release. */
    private void cleanUpAfterReclaim(Grant grant, boolean mayStillArrive, Effects effects) {
        if (mayStillArrive) {
            grant.cleanup = Cleanup.TOMBSTONE;
        }
        if (grant.release != null) {
            releases.start(grant.id, grant.terms, grant.cleanup, grant.release.unreceived, effects);
        }
    }

    /** Returns whether the grant is valid. If its time is over, it is lost from here on. */
    boolean checkClock(Grant grant, Effects effects) {
        if (!grant.validity.isSurelyValid(effects.now())) {
            grant.validity.checkClock(effects.now());
            follow(grant, effects);
        }
        return !grant.validity.isOver();
    }

    /** Starts the {@code maxHold} of the caller that took the grant. A re-entry's does not count. */
    void limit(Share share, Caller caller, long instant, Effects effects) {
        Grant grant = share.grant;
        if (!grant.validity.isOver() && !grant.isShareable && share.wasTakenBy(caller)) {
            grant.validity.endAt(instant);
            follow(grant, effects);
        }
    }

    void lose(Predicate<Grant> which, String reason, Effects effects) {
        for (Grant grant : open) {
            if (!grant.validity.isOver() && which.test(grant)) {
                grant.validity.lose(reason);
                follow(grant, effects);
            }
        }
    }

    /** Follows a change of the grant's owners. Returns the receipt for what that gives back to the store, if anything. */
    @Nullable
    Receipt ownersChanged(Grant grant, Effects effects) {
        if (grant.ownership.isVacant()) {
            return release(grant, effects).receipt;
        }
        if (!grant.hasSpareRoom() || grant.validity.isOver()) {
            if (bringResizeForward(grant, effects)) {
                follow(grant, effects);
            }
            return null;
        }
        Receipt receipt = grant.headcount.giveBack(effects.now());
        renew(grant, effects);
        return receipt;
    }

    /** Makes an exclusive grant shared: here at once, and in the store with its next renewal, which is sent now. */
    Receipt downgrade(Grant grant, Effects effects) {
        Terms shared = new Terms(Terms.SHARED, 1, grant.terms.leaseMillis(), 0);
        Receipt receipt = grant.headcount.downgrade(effects.now());
        grant.terms = shared;
        renew(grant, effects);
        return receipt;
    }

    private Release release(Grant grant, Effects effects) {
        long validUntil = grant.validity.isOver() ? effects.now() : grant.validity.validUntil();
        grant.validity.release();
        grant.alarm.cancel();
        Release release = startRelease(grant, validUntil, effects);
        open.remove(grant);
        return release;
    }

    private Release startRelease(Grant grant, long validUntil, Effects effects) {
        if (grant.release == null) {
            boolean unreceived = !grant.ownership.wasReceived();
            Release.Expected expected = new Release.Expected(grant.validity.confirmedAt(), validUntil);
            for (Merges.Absorbed absorbed : grant.headcount.merges().unconfirmed()) {
                releases.start(absorbed.id(), grant.terms, Cleanup.RELEASE, false, effects);
            }
            grant.release = releases.start(grant.id, grant.terms, grant.cleanup, unreceived, expected, effects);
        }
        grant.release.receipt.cover(grant.headcount.gatherReceipts());
        return grant.release;
    }

    /** Renews every grant now, which a new primary takes as a claim to it. */
    void renewAll(Effects effects) {
        List.copyOf(open).forEach(grant -> renew(grant, effects));
    }

    boolean anyIsFromAnOldPrimary(Effects effects) {
        return open.stream().anyMatch(grant -> !grant.validity.isOver() && grant.isFromAnOldPrimary(effects));
    }

    /** Comes first after an error. */
    void recover() {
        Merging.finish(open);
    }

    /** Drops these callers, and releases what they alone owned. */
    void evict(Predicate<Caller> which, Effects effects) {
        for (Grant grant : List.copyOf(open)) {
            grant.ownership.removeIf(which);
            if (grant.ownership.isVacant()) {
                release(grant, effects);
            }
        }
    }

    /** After an error, any timer may be unset and any loss untold. */
    void resume(Effects effects) {
        open.forEach(grant -> follow(grant, effects));
    }

    @Nullable
    Share shareOf(Thread thread) {
        for (int i = 0; i < open.size(); i++) {
            Share share = open.get(i).ownership.shareOf(thread);
            if (share != null) {
                return share;
            }
        }
        return null;
    }

    boolean wasTakenOn(Thread thread) {
        return open.stream().anyMatch(grant -> grant.ownership.wasTakenOn(thread));
    }

    @Nullable
    Grant joinable(Terms wanted, long now) {
        for (int i = 0; i < open.size(); i++) {
            if (open.get(i).isJoinable(wanted, now)) {
                return open.get(i);
            }
        }
        return null;
    }

    /** When the oldest grant or permit that the store may still count was given back, or {@link Long#MAX_VALUE}. */
    long givingBackSince() {
        long since = releases.givingBackSince();
        for (int i = 0; i < open.size(); i++) {
            Grant grant = open.get(i);
            since = grant.validity.isOver() ? since : Math.min(since, grant.headcount.givingBackSince());
        }
        return since;
    }

    @Nullable
    Grant oldest() {
        return open.isEmpty() ? null : open.get(0);
    }

    boolean isEmpty() {
        return open.isEmpty();
    }
}
