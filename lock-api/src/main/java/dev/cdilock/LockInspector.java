package dev.cdilock;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Shows who holds what, on all nodes that share this node's Redis and prefix. Injectable. Every method does I/O, and
 * throws {@link LockUnavailableException} if Redis does not answer.
 *
 * <p>Do not implement this interface: later releases add methods.
 */
public interface LockInspector {
    /**
     * Lists the locks that are held or waited for, a page at a time. As with {@code SCAN}, a page may be empty before
     * the end, and a lock may appear twice.
     *
     * @param cursor {@code ""} for the first page, then the previous page's {@link Page#next}
     * @param pageSize roughly how many keys to look at: 1 to 1,000
     */
    Page list(String cursor, int pageSize);

    /** Describes one lock; empty if nobody holds it or waits for it. */
    Optional<LockInfo> find(String name);

    /**
     * Takes the lock from one holder and tells it so. The next waiter enters at once, perhaps before the holder has
     * heard: only a fence makes this safe against a holder that is still working.
     *
     * @param expectedToken the {@link Holder#token} to remove, so that a later grant is not removed by mistake. Holders
     *     that passed one grant on inside their node, within 20 ms, count as one.
     * @return whether that grant was there
     */
    boolean forceRelease(String name, long expectedToken);

    /**
     * Some of the locks.
     *
     * @param next the cursor of the next page; empty after the last
     */
    record Page(List<LockInfo> locks, Optional<String> next) {}

    /**
     * One lock.
     *
     * @param waiters the callers waiting on all nodes, as of each node's last contact with Redis
     * @param longestWait for how long the oldest of them has waited, maybe for its earlier names too; zero if there is none
     */
    record LockInfo(String name, List<Holder> holders, int waiters, Duration longestWait) {}

    /**
     * One holder of a lock, as of its last contact with Redis.
     *
     * @param node the holder's setting {@code cdilock.node-name}
     * @param method the locked method, {@code "programmatic"}, or {@code "lead()"} for a leader
     * @param mode {@code "exclusive"}, {@code "shared"}, {@code "permit"}, or {@code "minHold"} if the holder is done
     *     and only its {@code minHold} keeps others out
     * @param token identifies the grant; for an exclusive holder it is the fencing token
     * @param age the time since the grant
     * @param remaining how long it lasts without another renewal
     * @param thread the name of the thread that took it, cut to 100 characters. Readers or permit holders that share one
     *     grant show the one that came first. It is empty if no thread did, or if the node is of release 0.1.0.
     */
    record Holder(
            String node, String method, String mode, long token, Duration age, Duration remaining, String thread) {}
}
