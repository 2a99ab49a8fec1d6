package dev.cdilock.internal.redis.recovery;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Recognises a proxy that has {@code INFO} answered now by one server and now by another. Each change would pass for a
 * new primary, and the recovery windows would never end.
 *
 * <p>A wrong verdict turns recovery off, so frequent changes are no evidence: a Redis may crash again and again. What a
 * real primary cannot do is come back under an identity that another has replaced.
 */
final class VaryingIdentity {
    private static final int REMEMBERED = 64;
    private static final int RETURNS_TO_BELIEVE = 3;
    private static final long FORGET_RETURNS_AFTER = TimeUnit.MINUTES.toNanos(5);

    private final ArrayDeque<String> recorded = new ArrayDeque<>();
    private volatile boolean proven;
    private int returns;
    private long returnedAt;

    boolean isProven() {
        return proven;
    }

    synchronized boolean wasRecorded(String identity) {
        return recorded.contains(identity);
    }

    /** Judges the identities that one connection showed in a row. A failover behind a proxy changes it only once. */
    void sampled(List<String> identities) {
        List<String> runs = new ArrayList<>();
        for (String identity : identities) {
            if (runs.isEmpty() || !runs.get(runs.size() - 1).equals(identity)) {
                runs.add(identity);
            }
        }
        if (runs.size() > 2) {
            proven = true;
        }
    }

    /**
     * Judges a greeting, for a proxy that keeps each connection's {@code INFO} on one server. Two servers that an address
     * leads to in turn keep a record each, so only identities that share their keys replace each other's. A greeting that
     * straddles a failover can do that too, though not several times.
     */
    synchronized void recorded(String identity, boolean replacedAnother, long now) {
        if (!recorded.contains(identity)) {
            recorded.add(identity);
            if (recorded.size() > REMEMBERED) {
                recorded.remove();
            }
        } else if (replacedAnother) {
            returns = now - returnedAt > FORGET_RETURNS_AFTER ? 1 : returns + 1;
            returnedAt = now;
            if (returns >= RETURNS_TO_BELIEVE) {
                proven = true;
            }
        }
    }
}
