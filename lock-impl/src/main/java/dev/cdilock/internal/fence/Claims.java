package dev.cdilock.internal.fence;

import dev.cdilock.internal.engine.Hold;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * What this node's open transactions expect to find in their rows.
 *
 * <p>Transactions of one lease may overlap, as they do under {@code REQUIRES_NEW}, and must not refuse each other. So when
 * one replaces the value that another expects, that one expects the new value. A value that a stranger wrote between
 * their reads still refuses the earlier reader.
 */
final class Claims {
    private static final long NOT_READ = Long.MIN_VALUE;

    private final Map<Lease, List<Claim>> open = new ConcurrentHashMap<>();

    private record Lease(String name, long token) {}

    /** One name's row in one transaction. It is added before the row is read, so that it misses no commit. */
    static final class Claim {
        final Hold hold;
        final String name;
        final String key;
        private final Lease lease;

        /** The lease's commits that it has not followed yet, as they may be reported in any order. */
        private final Map<Long, Long> replacements = new HashMap<>();

        private long expected = NOT_READ;
        private long written = Statements.NO_ROW;
        private boolean isAheadOfItsReads = true;

        Claim(Hold hold, String name, String key) {
            this.hold = hold;
            this.name = name;
            this.key = key;
            lease = new Lease(name, hold.fencingToken(name));
        }

        synchronized long expected() {
            return expected;
        }

        synchronized void expect(long value) {
            expected = value;
            while (replacements.containsKey(expected)) {
                expected = replacements.remove(expected);
                isAheadOfItsReads = true;
            }
        }

        /** Tells, once, that it has accepted a commit which the transaction's earlier reads may have missed. */
        synchronized boolean takeNeedForRefresh() {
            boolean isNeeded = isAheadOfItsReads;
            isAheadOfItsReads = false;
            return isNeeded;
        }

        synchronized void wrote(long replaced, long value) {
            expected = replaced;
            written = value;
        }

        synchronized boolean isWritten() {
            return written != Statements.NO_ROW;
        }

        /** The other's values no longer change once it is written. */
        private void follow(Claim other) {
            if (other.isWritten()) {
                follow(other.expected(), other.written());
            }
        }

        private synchronized void follow(long replaced, long value) {
            if (!isWritten()) {
                replacements.put(replaced, value);
                expect(expected);
            }
        }

        synchronized long written() {
            return written;
        }
    }

    void add(Claim claim) {
        open.merge(
                claim.lease,
                List.of(claim),
                (some, one) -> Stream.concat(some.stream(), one.stream()).toList());
    }

    boolean isTheOnlyOne(Claim claim) {
        return open.getOrDefault(claim.lease, List.of()).size() <= 1;
    }

    /** Follows the lease's transaction that has replaced this value, if JTA has not reported its commit yet. */
    void catchUp(Claim claim, long replaced) {
        open.computeIfPresent(claim.lease, (lease, all) -> {
            all.stream()
                    .filter(other -> other.isWritten() && other.expected() == replaced)
                    .findFirst()
                    .ifPresent(claim::follow);
            return all;
        });
    }

    void remove(Claim ended, boolean committed) {
        open.computeIfPresent(ended.lease, (lease, all) -> {
            List<Claim> others = new ArrayList<>(all);
            others.remove(ended);
            if (committed) {
                others.forEach(other -> other.follow(ended));
            }
            return others.isEmpty() ? null : others;
        });
    }
}
