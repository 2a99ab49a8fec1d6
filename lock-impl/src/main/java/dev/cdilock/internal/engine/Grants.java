package dev.cdilock.internal.engine;

import dev.cdilock.internal.store.Label;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The grants of one name that callers have open, and their renewals. A lost grant stays here and in the store until its
 * owner closes it or it expires, as the body may still be running. Only the end of its {@code maxHold} releases it sooner.
 */
final class Grants {
    private final String name;
    private final Releases releases;
    private final ToIntFunction<Grant> waitersBehind;
    private final List<Grant> open = new ArrayList<>(1);

    Grants(String name, Releases releases, ToIntFunction<Grant> waitersBehind) {
        this.name = name;
        this.releases = releases;
        this.waitersBehind = waitersBehind;
    }

    void add(Grant grant, Effects effects) {
        open.add(grant);
        followConfirmation(grant, effects);
    }

    /** An old primary's answer may come after {@link #renewAll} has asked the new one. */
    private void followConfirmation(Grant grant, Effects effects) {
        if (isFromAnOldPrimary(grant, effects)) {
            renew(grant, effects);
        } else {
            follow(grant, effects);
        }
    }

    private static boolean isFromAnOldPrimary(Grant grant, Effects effects) {
        return grant.validity.confirmedAt() < effects.primaryChangedAt();
    }

    /** Does what the grant's validity now calls for: sets its timer, or tells its callers of the loss. */
    private void follow(Grant grant, Effects effects) {
        if (!grant.validity.isOver()) {
            grant.alarm.set(effects.at(grant.validity.wakeAt(), later -> renew(grant, later)));
            return;
        }
        grant.alarm.cancel();
        String loss = grant.validity.loss();
        if (loss != null) {
            grant.ownership.callers().forEach(caller -> caller.lost(name, loss));
            if (grant.validity.isMaxHoldOver(effects.now()) && !effects.isShuttingDown()) {
                startRelease(grant, effects.now(), effects);
            }
        }
    }

    private void renew(Grant grant, Effects effects) {
        long sentAt = effects.now();
        if (grant.validity.mayRenew(sentAt)) {
            Ownership ownership = grant.ownership;
            Label label = new Label(ownership.method(), ownership.handOffs(), waitersBehind.applyAsInt(grant));
            effects.renew(
                    grant.renewal(sentAt), label, (answer, later) -> renewalAnswered(grant, sentAt, answer, later));
            grant.validity.renewalSent();
        }
        follow(grant, effects);
    }

    private void renewalAnswered(Grant grant, long sentAt, Answer answer, Effects effects) {
        Validity validity = grant.validity;
        boolean wasHeld = answer instanceof Answer.Found found && found.wasHeld();
        boolean isUnknown =
                answer instanceof Answer.Failed failed && failed.failure().mayHaveRun();
        if ((wasHeld || isUnknown) && isFromAnOldPrimary(grant, effects)) {
            cleanUpAfterReclaim(grant, isUnknown, effects);
        }
        if (validity.isOver()) {
            return;
        }
        if (wasHeld) {
            validity.renewed(sentAt, effects.now());
            followConfirmation(grant, effects);
            return;
        }
        if (answer instanceof Answer.Failed failed) {
            validity.renewalFailed(failed.failure(), effects.now());
        } else {
            validity.checkClock(effects.now());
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
    void limit(Grant grant, Caller caller, long instant, Effects effects) {
        if (!grant.validity.isOver() && grant.ownership.wasTakenBy(caller)) {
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

    /** Ends a grant that has no owner left. */
    Release release(Grant grant, Effects effects) {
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
            grant.release = releases.start(grant.id, grant.terms, grant.cleanup, unreceived, expected, effects);
        }
        return grant.release;
    }

    /** Renews every grant now, which a new primary takes as a claim to it. */
    void renewAll(Effects effects) {
        open.forEach(grant -> renew(grant, effects));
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
    Grant ownedBy(Thread thread) {
        for (int i = 0; i < open.size(); i++) {
            if (open.get(i).ownership.belongsTo(thread)) {
                return open.get(i);
            }
        }
        return null;
    }

    @Nullable
    Grant oldest() {
        return open.isEmpty() ? null : open.get(0);
    }

    boolean isEmpty() {
        return open.isEmpty();
    }
}
