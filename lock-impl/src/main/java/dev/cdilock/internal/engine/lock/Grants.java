package dev.cdilock.internal.engine.lock;

import dev.cdilock.internal.store.Answer;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Merges;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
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
    void start(Grant grant, Change change) {
        if (grant.hasSpareRoom()) {
            Receipt unused = grant.declaredSize.giveBack(change.now());
        }
        followConfirmation(grant, change);
        if (open.size() > Merging.TOO_MANY && grant.isShareable) {
            for (Grant oldest : open) {
                if (oldest.terms.differsOnlyInTake(grant.terms) && Merging.canTakePart(oldest, change)) {
                    if (!oldest.equals(grant)) {
                        renew(oldest, change);
                    }
                    return;
                }
            }
        }
    }

    /** An old primary's answer may come after {@link #renewAll} has asked the new one. */
    private void followConfirmation(Grant grant, Change change) {
        if (grant.isFromAnOldPrimary(change) || grant.hasSpareRoom()) {
            renew(grant, change);
        } else {
            follow(grant, change);
        }
    }

    /** Does what the grant's validity now calls for: sets its timer, or tells its callers of the loss. */
    private void follow(Grant grant, Change change) {
        if (!grant.validity.isOver()) {
            boolean unused = bringResizeForward(grant, change);
            grant.alarm.set(change.at(grant.validity.wakeAt(), later -> renew(grant, later)));
            return;
        }
        grant.alarm.cancel();
        String loss = grant.validity.loss();
        if (loss != null) {
            grant.declaredSize.endWaits(false, change);
            grant.ownership.callers().forEach(caller -> caller.lost(name, loss));
            if (grant.validity.isMaxHoldOver(change.now())) {
                startRelease(grant, change.now(), change);
            }
        }
    }

    private static boolean bringResizeForward(Grant grant, Change change) {
        return grant.isResizeDue() && grant.validity.renewBy(change.now() + (grant.isShared() ? READER_COUNT_LAG : 0));
    }

    private void renew(Grant grant, Change change) {
        long sentAt = change.now();
        if (grant.validity.mayRenew(sentAt)) {
            Merging.absorbOthers(grant, open, change);
            Label label = grant.ownership.label(change.waitingOut(grant.id), sentAt);
            Renewal renewal = grant.renewal(sentAt);
            change.renew(renewal, label, (answer, later) -> renewalAnswered(grant, sentAt, answer, later));
            grant.declaredSize.declare(renewal.terms().take());
            grant.validity.renewalSent();
        }
        follow(grant, change);
    }

    private void renewalAnswered(Grant grant, long sentAt, Answer answer, Change change) {
        Validity validity = grant.validity;
        boolean wasHeld = answer.saysHeld();
        boolean isUnknown = answer instanceof Failure failure && failure.mayHaveRun();
        if ((wasHeld || isUnknown) && grant.isFromAnOldPrimary(change)) {
            cleanUpAfterReclaim(grant, isUnknown, change);
        }
        if (validity.isOver()) {
            return;
        }
        if (wasHeld) {
            grant.declaredSize.confirmed(change);
            validity.renewed(sentAt, change.store.primaryConfirmedAt(), change.now());
            followConfirmation(grant, change);
            return;
        }
        if (answer instanceof Failure failure) {
            validity.renewalFailed(failure, change.now());
            if (validity.keepsFailing()) {
                grant.declaredSize.endWaits(false, change);
            }
        } else {
            validity.checkClock(change.now());
            grant.declaredSize.endWaits(!validity.isOver(), change);
            validity.lose("Redis no longer has it: its key was deleted, evicted or lost in a restart or failover");
        }
        follow(grant, change);
    }

    /** A renewal that became a reclaim makes the grant again, even behind its release. */
    private void cleanUpAfterReclaim(Grant grant, boolean mayStillArrive, Change change) {
        if (mayStillArrive) {
            grant.cleanup = Cleanup.TOMBSTONE;
        }
        if (grant.release != null) {
            // The second release may overtake the first.
            grant.release.expectNothing(change.now());
            releases.start(grant.id, grant.terms, grant.cleanup, grant.release.unreceived, change);
        }
    }

    /** Returns whether the grant is valid. If its time is over, it is lost from here on. */
    boolean checkClock(Grant grant, Change change) {
        if (!grant.validity.isSurelyValid(change.now())) {
            grant.validity.checkClock(change.now());
            follow(grant, change);
        }
        return !grant.validity.isOver();
    }

    /** Starts the {@code maxHold} of the caller that took the grant. A re-entry's does not count. */
    void limit(Share share, Caller caller, long instant, Change change) {
        Grant grant = share.grant;
        if (!grant.validity.isOver() && !grant.isShareable && share.wasTakenBy(caller)) {
            grant.validity.endAt(instant);
            follow(grant, change);
        }
    }

    void lose(Predicate<Grant> which, String reason, Change change) {
        for (Grant grant : open) {
            if (!grant.validity.isOver() && which.test(grant)) {
                grant.validity.lose(reason);
                follow(grant, change);
            }
        }
    }

    /** Follows a change of the grant's owners. Returns the receipt for what that gives back to the store, if anything. */
    @Nullable
    Receipt ownersChanged(Grant grant, Change change) {
        if (grant.ownership.isVacant()) {
            return release(grant, change).receipt;
        }
        if (!grant.hasSpareRoom() || grant.validity.isOver()) {
            if (bringResizeForward(grant, change)) {
                follow(grant, change);
            }
            return null;
        }
        Receipt receipt = grant.declaredSize.giveBack(change.now());
        renew(grant, change);
        return receipt;
    }

    /** Makes an exclusive grant shared: here at once, and in the store with its next renewal, which is sent now. */
    Receipt downgrade(Grant grant, Change change) {
        Terms shared = new Terms(Terms.SHARED, 1, grant.terms.leaseMillis(), 0);
        Receipt receipt = grant.declaredSize.downgrade(change.now());
        grant.terms = shared;
        renew(grant, change);
        return receipt;
    }

    private Release release(Grant grant, Change change) {
        long validUntil = grant.validity.isOver() ? change.now() : grant.validity.validUntil();
        grant.validity.release();
        grant.alarm.cancel();
        Release release = startRelease(grant, validUntil, change);
        open.remove(grant);
        return release;
    }

    private Release startRelease(Grant grant, long validUntil, Change change) {
        if (grant.release == null) {
            boolean unreceived = !grant.ownership.wasReceived();
            Release.Expected expected = new Release.Expected(grant.validity.confirmedAt(), validUntil);
            for (Merges.Absorbed absorbed : grant.declaredSize.merges().unconfirmed()) {
                releases.start(absorbed.id(), grant.terms, Cleanup.RELEASE, false, change);
            }
            grant.release = releases.start(grant.id, grant.terms, grant.cleanup, unreceived, expected, change);
        }
        grant.release.receipt.cover(grant.declaredSize.gatherReceipts());
        return grant.release;
    }

    /** Renews every grant now, which a new primary takes as a claim to it. */
    void renewAll(Change change) {
        List.copyOf(open).forEach(grant -> renew(grant, change));
    }

    boolean anyIsFromAnOldPrimary(Change change) {
        return open.stream().anyMatch(grant -> !grant.validity.isOver() && grant.isFromAnOldPrimary(change));
    }

    /** Loses every grant, whatever state an error has left it in, and wakes the owners that may not know of theirs. */
    void giveUp(String reason) {
        for (Grant grant : open) {
            grant.validity.lose(reason);
            grant.alarm.cancel();
        }
        callers().forEach(caller -> {
            caller.lost(name, reason);
            if (!caller.hasReceivedItsLease()) {
                caller.wakeUp().run();
            }
        });
    }

    Stream<Caller> callers() {
        return open.stream().flatMap(grant -> grant.ownership.callers());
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
        return callers().anyMatch(caller -> thread.equals(caller.thread()));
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
            since = grant.validity.isOver() ? since : Math.min(since, grant.declaredSize.givingBackSince());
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
