package dev.cdilock.internal.redis;

import dev.cdilock.internal.store.Failure;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisConnectionException;

/**
 * What one connection learned of its server before it made any call.
 *
 * @param info null if recovery is off, or the server hides its identity
 * @param window null if the server keeps no record of its identity
 * @param isStrict whether such a server's grants are refused
 */
record Greeting(@Nullable ServerInfo info, @Nullable Window window, boolean isStrict) {
    static final Greeting NONE = new Greeting(null, null, false);

    /** The server's record is not the one that the connection read, so its replies may come of lost data. */
    static final class Emptied extends JedisConnectionException implements Failure.AfterDataLoss {
        private static final long serialVersionUID = 1;

        Emptied() {
            super("it was emptied since this node connected");
        }
    }

    boolean isRecovering(long now) {
        return window != null && window.isOpen(now);
    }

    /** Tells whether the connection is known to be to some other server than this one. */
    boolean isOtherThan(String identity) {
        return info != null && !ServerInfo.continues(info.identity(), identity);
    }

    /** The key to read behind each batch that may start or extend a lease, if any. */
    @Nullable
    Argument keyToCheck() {
        return window != null ? window.key : null;
    }

    /** Tells whether such a batch's replies count, given what was read at {@link #keyToCheck} behind it. */
    boolean vouchesFor(@Nullable Object record, boolean acquires) {
        return window != null ? Replies.text(record).startsWith(window.mark) : !(isStrict && acquires);
    }
}
