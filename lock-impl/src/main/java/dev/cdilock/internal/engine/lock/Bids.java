package dev.cdilock.internal.engine.lock;

import dev.cdilock.internal.store.Answer;
import dev.cdilock.internal.store.Demand;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Refusal;
import dev.cdilock.internal.store.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The bids of one name: it starts one for each group that needs a grant, sends its requests, and settles its end. */
final class Bids {
    /** How much longer than the time between two requests a place stands. */
    private static final long PLACE_MARGIN_MILLIS = 1_500;

    private final String name;
    private final WaiterGroups waiters;
    private final Grants grants;
    private final Releases releases;

    /** The groups that have a bid, oldest first. Only the first asks again on a timer, which keeps all their places. */
    private final List<WaiterGroup> groups = new ArrayList<>(0);

    private final List<Bid> withdrawing = new ArrayList<>(0);

    Bids(String name, WaiterGroups waiters, Grants grants, Releases releases) {
        this.name = name;
        this.waiters = waiters;
        this.grants = grants;
        this.releases = releases;
    }

    /** Ends every change to a group: gives it a bid if it needs one, and withdraws one that it does not need. */
    void advance(WaiterGroup group, Change change) {
        Terms wanted = group.wantedTerms();
        Bid bid = group.bid;
        if (bid != null && (wanted == null || !bid.isStanding() || !bid.adopt(wanted))) {
            withdraw(bid, change);
            group.bid = null;
        }
        if (group.bid == null && wanted != null && group.grant == null) {
            if (!groups.contains(group)) {
                groups.add(group);
            }
            group.bid = new Bid(change.store.newId(wanted), wanted);
        }
        if (group.bid != null) {
            follow(group, change);
        } else if (groups.remove(group) && !groups.isEmpty()) {
            follow(groups.get(0), change);
        }
    }

    /** Does what the state of the group's bid now calls for: sends a request, or sets the timer for the next. */
    private void follow(WaiterGroup group, Change change) {
        Bid bid = group.bid;
        if (bid == null) {
            return;
        }
        Bid.State state = bid.state();
        if (state == Bid.State.DUE) {
            send(group, bid, Rechecks.USUAL, 0, change);
        } else if (!bid.alarm.isSet()
                && (state == Bid.State.BACKING_OFF || (state == Bid.State.QUEUED && group.equals(groups.get(0))))) {
            bid.alarm.set(change.at(
                    bid.askAgainAt(change.now(), change.store.pushesArrive()), later -> askOnTime(group, bid, later)));
        }
    }

    /** A routine request also tells people of the backlog, which has no place of its own. */
    private void askOnTime(WaiterGroup group, Bid bid, Change change) {
        boolean isRoutine = bid.state() == Bid.State.QUEUED && bid.equals(group.bid);
        bid.askIfIdle();
        if (isRoutine) {
            long recheckIn = change.store.pushesArrive() ? change.bookRecheck() : Rechecks.USUAL;
            send(group, bid, recheckIn, waiters.backlogSize(), change);
        } else {
            follow(group, change);
        }
    }

    private void send(WaiterGroup group, Bid bid, long recheckIn, int othersBehind, Change change) {
        long now = change.now();
        bid.alarm.cancel();
        boolean wantsPlace = group.any(waiter -> waiter.waitsUntil() > now);
        Bid.Attempt attempt = bid.prepare(now, wantsPlace, recheckIn, givingBackSince());
        long stands = recheckIn > Rechecks.USUAL ? TimeUnit.NANOSECONDS.toMillis(recheckIn) + PLACE_MARGIN_MILLIS : 0;
        Demand demand = group.demand(now, stands);
        Label label = group.label(now, othersBehind);
        change.acquire(bid, attempt.number(), demand, label, (answer, later) -> answered(group, bid, answer, later));
        bid.sent(bid.terms().take() + demand.extra());
    }

    /** When this node gave up the oldest thing that the store may still count, or {@link Long#MAX_VALUE}. */
    private long givingBackSince() {
        long since = grants.givingBackSince();
        for (int i = 0; i < withdrawing.size(); i++) {
            since = Math.min(since, withdrawing.get(i).sentAt());
        }
        return since;
    }

    private void answered(WaiterGroup group, Bid bid, Answer answer, Change change) {
        boolean standing = bid.isStanding();
        Bid.Push early = bid.takeEarlyPush();
        if (standing) {
            group.endFollowing(answer instanceof Answer.Skipped || answer instanceof Failure, change);
        }
        if (answer instanceof Answer.Skipped) {
            bid.skipped();
        } else if (answer instanceof Answer.Granted granted) {
            Validity validity = bid.granted(change.now(), group.wantedTerms());
            win(group, bid, granted, validity, bid.wonAtOnce(), change);
        } else if (answer instanceof Refusal refusal) {
            boolean placeWasDropped = bid.refused(refusal, change.now());
            if (standing) {
                refused(group, bid, refusal, placeWasDropped, change);
            }
        } else if (answer instanceof Failure failure) {
            bid.failed(failure);
            // Its grant would be in the way of a reclaim. The release may be late, so the next request needs a new id.
            if (failure.cause() instanceof Failure.AfterDataLoss) {
                bid.withdraw();
            }
            if (standing && failure.lasting()) {
                group.refuseIf(waiter -> true, waiter -> Refusals.unavailable(name, failure), change);
            }
        }
        if (standing) {
            advance(group, change);
            if (early != null && answer instanceof Refusal) {
                pushed(bid.id, early.attempt(), early.tokenBase(), change);
            }
        } else {
            withdrawing.remove(bid);
            cleanUp(bid, change);
        }
    }

    private void refused(WaiterGroup group, Bid bid, Refusal refusal, boolean placeWasDropped, Change change) {
        long upTo = bid.refusedUpTo(change.now());
        int refusedTake = bid.terms().take();
        Waiter first = group.first();
        // A smaller request may fit, unless it must stay behind the one that did not.
        int smallestRefused =
                first != null && first.waitsUntil() > upTo && first.terms.take() >= refusedTake ? 1 : refusedTake;
        group.refuseIf(
                waiter -> waiter.waitsUntil() <= upTo
                        && waiter.terms.take() >= smallestRefused
                        && bid.refusalAppliesTo(waiter.arrivedAt),
                waiter -> waiter.busy(name, bid.holder()),
                change);
        if (group.any(waiter -> waiter.waitsUntil() <= upTo)) {
            bid.askAgain(givingBackSince());
        }
        if (!placeWasDropped && refusal.offeredId().isEmpty()) {
            return;
        }
        for (WaiterGroup other : groups) {
            Bid sibling = other.bid;
            if (sibling != null && !sibling.equals(bid)) {
                // A store that dropped one of this node's places has probably dropped them all.
                if (placeWasDropped) {
                    sibling.retakePlace();
                }
                if (sibling.id.equals(refusal.offeredId())) {
                    sibling.askSoon();
                }
                follow(other, change);
            }
        }
    }

    void offered(String id, Change change) {
        withBid(id, change, (group, bid) -> bid.askSoon());
    }

    void pushed(String id, int attempt, long tokenBase, Change change) {
        withBid(id, change, (group, bid) -> {
            Validity validity = bid.pushed(attempt, tokenBase, change.now(), group.wantedTerms());
            win(group, bid, new Answer.Granted(tokenBase, bid.terms().take()), validity, false, change);
        });
    }

    private void withBid(String id, Change change, BiConsumer<WaiterGroup, Bid> step) {
        for (WaiterGroup group : groups) {
            Bid bid = group.bid;
            if (bid != null && bid.id.equals(id)) {
                step.accept(group, bid);
                advance(group, change);
                return;
            }
        }
    }

    /** Does nothing without a validity, which only a bid that has won gives. */
    private void win(
            WaiterGroup group,
            Bid bid,
            Answer.Granted granted,
            @Nullable Validity validity,
            boolean nobodyWaited,
            Change change) {
        Waiter first = group.first();
        if (validity == null || first == null) {
            return;
        }
        long now = change.now();
        validity.startOn(change.store.primaryConfirmedAt());
        Ownership ownership = new Ownership(granted.tokenBase(), now, granted.take());
        Grant grant =
                new Grant(bid.id, bid.terms(), bid.cleanup(), validity, ownership, granted.take(), first.canShare());
        if (nobodyWaited && grant.isShared() && first.isPooled()) {
            grant.openToReaders();
        }
        grants.add(grant);
        bid.alarm.cancel();
        group.bid = null;
        group.grant = first.isPlain() ? grant : null;
        group.giveUpTo(granted.take(), grant, change);
        grants.start(grant, change);
        if (first.isPlain()) {
            group.refuseIf(waiter -> waiter.deadline <= now, waiter -> waiter.busy(name, grant.holder()), change);
        }
    }

    boolean mayWinFromAnOldPrimary(Change change) {
        return groups.stream()
                .anyMatch(group -> group.bid != null && group.bid.mayWinFromBefore(change.store.primaryChangedAt()));
    }

    /** Asks the store again, since a push may have been missed. */
    void recheck(Change change) {
        for (WaiterGroup group : groups) {
            if (group.bid != null) {
                group.bid.distrustPushes();
            }
        }
        Bid oldest = oldest();
        if (oldest != null) {
            oldest.askSoon();
            follow(groups.get(0), change);
        }
    }

    private void withdraw(Bid bid, Change change) {
        bid.alarm.cancel();
        bid.withdraw();
        if (bid.state() != Bid.State.WITHDRAWING) {
            cleanUp(bid, change);
        } else {
            withdrawing.add(bid);
        }
    }

    private void cleanUp(Bid bid, Change change) {
        if (bid.cleanup() != Cleanup.NONE) {
            releases.start(bid.id, bid.terms(), bid.cleanup(), true, change);
        }
    }

    @Nullable
    Bid oldest() {
        return groups.isEmpty() ? null : groups.get(0).bid;
    }

    boolean isEmpty() {
        return groups.isEmpty() && withdrawing.isEmpty();
    }
}
