package dev.cdilock.internal.engine.lock;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who has a grant now: one {@link Share} if it is exclusive, and otherwise any number. A local hand-off gives it a new
 * owner and the next token.
 */
final class Ownership {
    /** Local hand-offs end after this long, or this many for each permit, so that other nodes get their turn. */
    static final long BURST = MILLISECONDS.toNanos(20);

    private static final long BURST_HAND_OFFS = 256;

    /** How far the fence values of an old grant stay behind the store's clock, and so below a successor's token. */
    private static final long FENCE_LAG = DAYS.toNanos(1);

    final long tokenBase;
    final long grantedAt;
    private final int mostHandOffs;
    private final List<Share> shares = new ArrayList<>(1);
    private int size;
    private int handOffs;
    private long turnBeganAt;

    /** How far above the grant's first token the unused fence values begin. */
    private long fenceValuesUsed;

    private boolean wasReceived;
    private String method = "";

    Ownership(long tokenBase, long grantedAt, int take) {
        this.tokenBase = tokenBase;
        this.grantedAt = grantedAt;
        turnBeganAt = grantedAt;
        mostHandOffs = (int) Math.min(BURST_HAND_OFFS * take, Tokens.MAX_HAND_OFFS);
    }

    void add(Share share, Caller owner) {
        method = owner.method();
        share.add(owner);
        shares.add(share);
        size += share.take;
    }

    /** Returns whether the caller was the share's last, which ends the share. */
    boolean remove(Share share, Caller caller) {
        wasReceived |= caller.hasReceivedItsLease();
        if (!share.remove(caller) || !share.callers().isEmpty()) {
            return false;
        }
        shares.remove(share);
        size -= share.take;
        return true;
    }

    /** Takes all of the other's shares, and points them to {@code grant}, which is the grant of this one. */
    void takeOver(Ownership other, Grant grant) {
        shares.addAll(other.shares);
        other.shares.forEach(share -> share.grant = grant);
        other.shares.clear();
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

    /** Returns for how long the last owner of an exclusive grant has had it. */
    long beginTurn(long now) {
        long lasted = now - turnBeganAt;
        turnBeganAt = now;
        return lasted;
    }

    private long nextHandOff() {
        return Math.max(handOffs + 1L, fenceValuesUsed);
    }

    @Nullable
    Share shareOf(Thread thread) {
        for (int i = shares.size() - 1; i >= 0; i--) {
            if (shares.get(i).belongsTo(thread)) {
                return shares.get(i);
            }
        }
        return null;
    }

    boolean isVacant() {
        return shares.isEmpty();
    }

    /** How many permits its owners have taken, or how many readers they are. */
    int size() {
        return size;
    }

    /** Tells whether any of its callers, present or past, has received its lease. */
    boolean wasReceived() {
        return wasReceived || callers().anyMatch(Caller::hasReceivedItsLease);
    }

    Stream<Caller> callers() {
        return shares.stream().flatMap(share -> share.callers().stream());
    }

    /** It names the oldest owner's thread, since that is the one that keeps others waiting. */
    Label label(@Nullable WaiterGroup behind, long now) {
        String thread = callers().findFirst().map(Caller::threadName).orElse("");
        return behind == null
                ? new Label(method, thread, handOffs, 0, 0)
                : new Label(method, thread, handOffs, behind.size(), behind.longestWait(now));
    }

    String method() {
        return method;
    }
}
