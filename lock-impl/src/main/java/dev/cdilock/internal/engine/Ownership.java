package dev.cdilock.internal.engine;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cdilock.internal.store.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Who has a grant now: one {@link Share} if it is exclusive, and otherwise any number. A local hand-off gives it a new
 * owner and the next token. The shares are the links of their list, so the list is whole at every method call.
 */
final class Ownership {
    /** Local hand-offs end after this long, or this many for each permit, so that other nodes get their turn. */
    static final long BURST = MILLISECONDS.toNanos(20);

    private static final long BURST_HAND_OFFS = 64;

    /** How far the fence values of an old grant stay behind the store's clock, and so below a successor's token. */
    private static final long FENCE_LAG = DAYS.toNanos(1);

    final long tokenBase;
    final long grantedAt;
    private final int mostHandOffs;
    private @Nullable Share newest;
    private int size;
    private int handOffs;

    /** How far above the grant's first token the unused fence values begin. */
    private long fenceValuesUsed;

    private boolean wasReceived;
    private String method = "";

    Ownership(long tokenBase, long grantedAt, int take) {
        this.tokenBase = tokenBase;
        this.grantedAt = grantedAt;
        mostHandOffs = (int) Math.min(BURST_HAND_OFFS * take, Tokens.MAX_HAND_OFFS);
    }

    void add(Share share, Caller owner) {
        method = owner.options.method();
        share.add(owner);
        share.next = newest;
        if (newest != null) {
            newest.previous = share;
        }
        newest = share;
        size += share.take;
    }

    /** Returns whether the caller was the share's last, which ends the share. */
    boolean remove(Share share, Caller caller) {
        wasReceived |= caller.hasReceivedItsLease();
        if (!share.remove(caller) || !share.callers().isEmpty()) {
            return false;
        }
        unlink(share);
        return true;
    }

    void removeIf(Predicate<Caller> which) {
        for (Share share : shares()) {
            if (share.callers().isEmpty()) {
                unlink(share);
            }
            share.callers().stream().filter(which).forEach(caller -> remove(share, caller));
        }
    }

    private void unlink(Share share) {
        if (share.previous == null) {
            newest = share.next;
        } else {
            share.previous.next = share.next;
        }
        if (share.next != null) {
            share.next.previous = share.previous;
        }
        share.previous = null;
        share.next = null;
        size -= share.take;
    }

    /** Takes all of the other's shares, and points them to {@code grant}, which is the grant of this one. */
    void takeOver(Ownership other, Grant grant) {
        for (Share share = other.newest; share != null; share = other.newest) {
            other.newest = share.next;
            share.previous = null;
            share.next = newest;
            if (newest != null) {
                newest.previous = share;
            }
            newest = share;
            share.grant = grant;
        }
        size += other.size;
        other.size = 0;
    }

    long token() {
        return Tokens.of(tokenBase, handOffs);
    }

    /**
     * The least value that the owner may still write to the fence. It is the owner's token at first, and then counts up
     * into the room below the store's next token, which is 1,024 for each microsecond. An old grant's keeps up with the
     * clock, so that its row is never old enough to be pruned.
     */
    long nextFenceValue(long now) {
        long byCount = Tokens.of(tokenBase, 0) + Math.max(handOffs, fenceValuesUsed);
        long age = now - grantedAt;
        return age < FENCE_LAG
                ? byCount
                : Math.max(byCount, Tokens.of(tokenBase + NANOSECONDS.toMicros(age - FENCE_LAG), 0));
    }

    long drawFenceValue(long now) {
        long value = nextFenceValue(now);
        fenceValuesUsed = value + 1 - Tokens.of(tokenBase, 0);
        return value;
    }

    boolean mayHandOff(long now) {
        return nextHandOff() <= mostHandOffs && now - grantedAt < BURST;
    }

    void countHandOff() {
        handOffs = (int) nextHandOff();
    }

    private long nextHandOff() {
        return Math.max(handOffs + 1L, fenceValuesUsed);
    }

    boolean wasTakenOn(Thread thread) {
        Share share = newest;
        while (share != null && share.callers().stream().noneMatch(caller -> thread.equals(caller.thread()))) {
            share = share.next;
        }
        return share != null;
    }

    @Nullable
    Share shareOf(Thread thread) {
        Share share = newest;
        while (share != null && !share.belongsTo(thread)) {
            share = share.next;
        }
        return share;
    }

    boolean isVacant() {
        return newest == null;
    }

    /** How many permits its owners have taken, or how many readers they are. */
    int size() {
        return size;
    }

    /** Tells whether any of its callers, present or past, has received its lease. */
    boolean wasReceived() {
        return wasReceived || (newest != null && callers().stream().anyMatch(Caller::hasReceivedItsLease));
    }

    List<Caller> callers() {
        List<Caller> callers = new ArrayList<>();
        shares().forEach(share -> callers.addAll(share.callers()));
        return callers;
    }

    private List<Share> shares() {
        List<Share> shares = new ArrayList<>();
        for (Share share = newest; share != null; share = share.next) {
            shares.add(share);
        }
        return shares;
    }

    int handOffs() {
        return handOffs;
    }

    String method() {
        return method;
    }
}
