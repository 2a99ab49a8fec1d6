package dev.cdilock.internal.redis;

import org.jspecify.annotations.Nullable;

/**
 * What one connection learned of its server before it made any call.
 *
 * @param info null if recovery is off, or the server hides its identity
 * @param window null if the server keeps no record of its identity
 * @param isStrict whether a grant counts only if the record is still there after it, so that nobody has emptied the server
 */
record Greeting(@Nullable ServerInfo info, @Nullable Window window, boolean isStrict) {
    static final Greeting NONE = new Greeting(null, null, false);

    /**
     * The server's record, and the time in which it makes no new grant.
     *
     * @param record {@code <identity> <opened> <ends>}, on the server's clock
     * @param endsAt on this node's clock, and never sooner than on the server's
     */
    record Window(Argument key, String record, long endsAt) {
        String opened() {
            return record.split(" ", -1)[1];
        }

        String ends() {
            return record.split(" ", -1)[2];
        }
    }

    boolean isRecovering(long now) {
        return window != null && now < window.endsAt();
    }

    /** Tells whether the connection is known to be to some other server than this one. */
    boolean isOtherThan(String identity) {
        return info != null && !ServerInfo.continues(info.identity(), identity);
    }

    /** The key to read behind each batch that may grant, if any. */
    @Nullable
    Argument keyToCheck() {
        return isStrict && window != null ? window.key() : null;
    }

    /** Tells whether a new grant counts, given what was read at {@link #keyToCheck} behind it. */
    boolean allowsAGrant(@Nullable Object record) {
        return !isStrict || (window != null && window.record().equals(Replies.text(record)));
    }
}
