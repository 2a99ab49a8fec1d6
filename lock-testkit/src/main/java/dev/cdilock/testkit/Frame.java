package dev.cdilock.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One RESP message.
 *
 * @param bytes the message as it was on the wire
 * @param value a String, Long, List or null; an error is its text, and a map is a list of keys and values
 */
@SuppressWarnings("ArrayRecordComponent") // never compared or changed, and a copy per message would slow the proxy
record Frame(byte[] bytes, @Nullable Object value) {
    static Frame command(String... words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(("*" + words.length + "\r\n").getBytes(UTF_8));
        for (String word : words) {
            out.writeBytes(("$" + word.getBytes(UTF_8).length + "\r\n" + word + "\r\n").getBytes(UTF_8));
        }
        return new Frame(out.toByteArray(), List.of(words));
    }

    static Frame error(String text) {
        if (text.contains("\r") || text.contains("\n")) {
            throw new IllegalArgumentException("A Redis error is one line");
        }
        return new Frame(("-" + text + "\r\n").getBytes(UTF_8), text);
    }

    boolean isError() {
        return bytes[0] == '-' || bytes[0] == '!';
    }

    boolean isPush() {
        return bytes[0] == '>';
    }

    /** The elements as text; empty unless this is an aggregate. */
    List<String> words() {
        return words(value);
    }

    static List<String> words(@Nullable Object value) {
        return value instanceof List<?> list
                ? list.stream().map(String::valueOf).toList()
                : List.of();
    }
}
