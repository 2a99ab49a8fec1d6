package dev.cdilock.internal.redis.recovery;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cdilock.internal.redis.script.Argument;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.internal.store.Store;
import java.util.List;

/**
 * A primary's record as this node last read it, and the time in which that primary makes no new grant. Redis decides
 * when the window closes, since it waits for the nodes of its {@link Roster}.
 */
public final class Window {
    final int bucket;
    final Argument key;

    /** The record without its end, which moves. Any other record means that the server has lost data since. */
    final String mark;

    /** On Redis's clock. */
    final String opened;

    /** When this node first read it. */
    final long metAt;

    /** Ends the window for a node that Redis does not tell, or whose Redis's clock has gone back. */
    private final long closedBy;

    /** The end that the record last gave, on Redis's clock. A reclaim that is queued for long goes with the latest. */
    final Argument ends = Argument.of("");

    private volatile long earliestEnd;
    private volatile boolean closed;

    /** Takes the reply of a script that calls the roll. */
    Window(int bucket, Argument key, List<?> reply, long askedAt, long now) {
        this.bucket = bucket;
        this.key = key;
        String record = Replies.text(reply.get(0));
        mark = record.substring(0, record.lastIndexOf(' ') + 1);
        opened = record.split(" ", -1)[1];
        metAt = now;
        long longest = MILLISECONDS.toNanos(Math.max((Long) reply.get(1), Store.COVERED_MILLIS));
        closedBy = now + longest + longest / 100;
        update(reply, askedAt);
    }

    void update(List<?> reply, long askedAt) {
        ends.set(Replies.text(reply.get(0)).substring(mark.length()));
        long left = MILLISECONDS.toNanos((Long) reply.get(1) - 1);
        earliestEnd = askedAt + left - left / 100;
        if (!Replies.isYes(reply.get(2))) {
            closed = true;
        }
    }

    /** On this node's clock. */
    public long earliestEnd() {
        return earliestEnd;
    }

    public boolean isOpen(long now) {
        return !closed && now < closedBy;
    }

    boolean isSameAs(Window other) {
        return bucket == other.bucket && mark.equals(other.mark);
    }
}
