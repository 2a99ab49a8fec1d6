package dev.cdilock.internal.redis.recovery;

import dev.cdilock.internal.redis.script.Argument;
import dev.cdilock.internal.redis.script.Replies;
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
public record Greeting(@Nullable ServerInfo info, @Nullable Window window, boolean isStrict) {
    public static final Greeting NONE = new Greeting(null, null, false);

    /** The server's record is not the one that the connection read, so its replies may come of lost data. */
    public static final class Emptied extends JedisConnectionException implements Failure.AfterDataLoss {
        private static final long serialVersionUID = 1;

        public Emptied() {
            super("it was emptied since this node connected");
        }
    }

    public boolean isRecovering(long now) {
        return window != null && window.isOpen(now);
    }

    /** Tells whether the connection is known to be to some other server than this one. */
    public boolean isOtherThan(String identity) {
        return info != null && !ServerInfo.continues(info.identity(), identity);
    }

    /** The key to read behind each batch that may start or extend a lease, if any. */
    @Nullable
    public Argument keyToCheck() {
        return window != null ? window.key : null;
    }

    /** Tells whether such a batch's replies count, given what was read at {@link #keyToCheck} behind it. */
    public boolean vouchesFor(@Nullable Object record, boolean acquires) {
        return window != null ? Replies.text(record).startsWith(window.mark) : !(isStrict && acquires);
    }
}
