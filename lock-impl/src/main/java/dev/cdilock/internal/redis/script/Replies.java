package dev.cdilock.internal.redis.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cdilock.internal.store.Answer;
import dev.cdilock.internal.store.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes what Redis replies. A reply that no script gives makes a method throw, which fails its call. */
public final class Replies {
    private static final long SKIPPED = -1;

    private Replies() {}

    public static String text(@Nullable Object reply) {
        return reply instanceof byte[] bytes ? new String(bytes, UTF_8) : String.valueOf(reply);
    }

    public static boolean isYes(@Nullable Object reply) {
        if (reply instanceof Long number && (number == 0 || number == 1)) {
            return number == 1;
        }
        throw unexpected(reply, "0 or 1");
    }

    /** Tells whether the reply of a script that can start or extend a lease says that it did. */
    public static boolean isGrant(@Nullable Object reply) {
        return reply instanceof byte[] || (reply instanceof Long number && number > 0);
    }

    /** Decodes the reply to an acquire. */
    public static Answer toAcquire(@Nullable Object reply) {
        if (reply instanceof List<?> refusal) {
            return refusal(refusal);
        }
        if (reply instanceof Long number && number > 0) {
            return new Answer.Granted(number, 1);
        }
        String[] words = text(reply).split(" ", -1);
        if (reply instanceof byte[] && words.length == 2) {
            return new Answer.Granted(Long.parseLong(words[0]), Integer.parseInt(words[1]));
        }
        throw unexpected(reply, "a token");
    }

    /** The same for an acquire that has run behind another. */
    public static Answer toFollower(@Nullable Object reply) {
        return reply instanceof Long number && number == SKIPPED ? new Answer.Skipped() : toAcquire(reply);
    }

    private static Refusal refusal(List<?> reply) {
        if (reply.size() == 4 && reply.get(0) instanceof Long expiresIn) {
            String holder = StoredLabel.parse(text(reply.get(1))).describe();
            return new Refusal(expiresIn, holder, isYes(reply.get(2)), text(reply.get(3)));
        }
        throw unexpected(reply, "a refusal");
    }

    private static IllegalArgumentException unexpected(@Nullable Object reply, String expected) {
        return new IllegalArgumentException("Redis replied " + text(reply) + " where " + expected + " was expected");
    }
}
