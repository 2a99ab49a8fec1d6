package dev.cdilock.internal.store;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The place where locks are kept. No method blocks or does I/O: each queues a call and returns the {@link Outbox} that
 * sends it, so that the engine can queue under its monitor and send outside it.
 *
 * <p>Every call gets exactly one answer, later, on a thread that holds none of the store's monitors. The store never
 * repeats a call that may have run.
 *
 * <p>An answer that throws is followed by a {@link Failure}. A queued call is sent soon even if its outbox is never used.
 */
public interface Store {
    /** How long an offer stands before the store takes it back, unless it is of a whole lease. */
    long OFFER_MILLIS = 1_200;

    /** The longest that a new primary waits for a node, and so the longest lease that default recovery covers. */
    long COVERED_MILLIS = 10_000;

    /** Returns an id that no other request, on any node, has had. Only these terms may be pushed as a grant. */
    String newId(Terms terms);

    Outbox acquire(Request request);

    /** Tells how many requests {@link #acquireInOrder} takes now. At 1, each name needs a round trip of its own. */
    default int mostNamesInOrder() {
        return 1;
    }

    /**
     * Runs first requests, which differ only in name and id, in one step. Those behind the first that is not granted are
     * {@linkplain Answer.Skipped skipped}.
     */
    default Outbox acquireInOrder(List<Request> requests) {
        throw new UnsupportedOperationException("This store takes one name at a time");
    }

    /** Extends a grant. During a new primary's recovery window it reclaims one that the primary lacks. */
    Outbox renew(String name, Renewal renewal, Label label, Consumer<Answer> answer);

    /**
     * Gives up a grant or a place.
     *
     * @param tombstone whether a request of this id may still be on its way, and must be barred
     * @param unreceived whether no caller got the grant, so that its {@code minHold} is cancelled
     */
    Outbox release(String name, String id, boolean tombstone, boolean unreceived, Consumer<Answer> answer);

    /** Makes the name's later grants have a greater token base than this. It has no answer, and may be lost. */
    Outbox raiseTokens(String name, long tokenBase);

    /** The marks that are kept here. The engine does not use them. */
    Marks marks();

    /** Returns when this node last met a new primary, or {@link Long#MIN_VALUE}. */
    long primaryChangedAt();

    /** Returns when the primary was last known not to have been replaced, or {@link Long#MAX_VALUE} if it cannot be. */
    default long primaryConfirmedAt() {
        return Long.MAX_VALUE;
    }

    /** Tells whether the name's primary may lack a grant that was confirmed then, and still keeps others out for it. */
    boolean mayReclaim(String name, long confirmedAt);

    /** Tells whether every primary answered when it was last asked. */
    boolean isReachable();

    /** Returns null unless the name's primary failed when it was last asked. */
    @Nullable
    Outage outage(String name);

    /** Tells whether pushes are expected to arrive. Even then some are lost. */
    boolean pushesArrive();
}
