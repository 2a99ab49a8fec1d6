package dev.cdilock.internal.fence;

import dev.cdilock.internal.engine.Hold;
import java.util.ArrayList;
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
    private final Map<Lease, List<Claim>> open = new ConcurrentHashMap<>();

    private record Lease(String name, long token) {}

    /** One name's row in one transaction. */
    static final class Claim {
        final Hold hold;
        final String name;
        final String key;
        private final Lease lease;
        private volatile long expected;
        private volatile long written = Statements.NO_ROW;

        Claim(Hold hold, String name, String key) {
            this.hold = hold;
            this.name = name;
            this.key = key;
            lease = new Lease(name, hold.fencingToken(name));
        }

        long expected() {
            return expected;
        }

        void expect(long value) {
            expected = value;
        }

        void wrote(long replaced, long value) {
            expected = replaced;
            written = value;
        }

        boolean isWritten() {
            return written != Statements.NO_ROW;
        }

        private void follow(Claim other) {
            if (!isWritten() && other.isWritten() && other.expected == expected) {
                expected = other.written;
            }
        }
    }

    void add(Claim claim) {
        open.merge(
                claim.lease,
                List.of(claim),
                (some, one) -> Stream.concat(some.stream(), one.stream()).toList());
    }

    /** Follows a transaction of the same lease that the database has committed, and that JTA has not reported yet. */
    void catchUp(Claim claim) {
        open.computeIfPresent(claim.lease, (lease, all) -> {
            all.forEach(claim::follow);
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
