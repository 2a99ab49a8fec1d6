package dev.cdilock.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cdilock.internal.store.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes what Redis replies. A reply that no script gives makes a method throw, which fails its call. */
final class Replies {
    private Replies() {}

    static String text(@Nullable Object reply) {
        return reply instanceof byte[] bytes ? new String(bytes, UTF_8) : String.valueOf(reply);
    }

    static boolean isYes(@Nullable Object reply) {
        if (reply instanceof Long number && (number == 0 || number == 1)) {
            return number == 1;
        }
        throw unexpected(reply, "0 or 1");
    }

    /** Tells whether the reply of a script that can start or extend a lease says that it did. */
    static boolean isGrant(@Nullable Object reply) {
        return reply instanceof byte[] || (reply instanceof Long number && number > 0);
    }

    record Granted(long tokenBase, int take) {}

    static Granted granted(@Nullable Object reply) {
        if (reply instanceof Long number && number > 0) {
            return new Granted(number, 1);
        }
        String[] words = text(reply).split(" ", -1);
        if (reply instanceof byte[] && words.length == 2) {
            return new Granted(Long.parseLong(words[0]), Integer.parseInt(words[1]));
        }
        throw unexpected(reply, "a token");
    }

    static Refusal refusal(List<?> reply) {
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
