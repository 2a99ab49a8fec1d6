package dev.cdilock.internal.store;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/** The rules for lock names. */
public final class Names {
    public static final int MAX_NAMES = 1_000;
    private static final int MAX_BYTES = 1_024;

    private Names() {}

    /** Checks the names and returns them sorted and distinct. Every node takes them in this order, so none deadlock. */
    public static List<String> of(List<String> names) {
        if (names.isEmpty() || names.size() > MAX_NAMES) {
            throw new IllegalArgumentException("A lock request takes 1 to 1,000 names, not " + names.size());
        }
        if (names.size() == 1) {
            return List.of(checked(names.get(0)));
        }
        return names.stream().map(Names::checked).sorted().distinct().toList();
    }

    /** Spells a name for a message, on one line. A pattern would turn a stack overflow into a syntax error. */
    public static String quoted(String name) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < name.length(); i++) {
            char next = name.charAt(i);
            quoted.append(Character.isISOControl(next) || next == '\u2028' || next == '\u2029' ? ' ' : next);
        }
        return quoted.append('"').toString();
    }

    /** Returns the name, or throws {@link IllegalArgumentException} saying what is wrong with it. */
    public static String checked(String name) {
        Objects.requireNonNull(name, "A lock name is null");
        if (name.isEmpty()) {
            throw new IllegalArgumentException("A lock name is empty");
        }
        if (name.length() > MAX_BYTES
                || (name.length() > MAX_BYTES / 3 && name.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES)) {
            throw new IllegalArgumentException("A lock name is longer than 1,024 bytes of UTF-8: shorten or hash it");
        }
        int at = 0;
        while (at < name.length()) {
            int codePoint = name.codePointAt(at);
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                throw new IllegalArgumentException(
                        "A lock name has an unpaired surrogate at index " + at + ", which UTF-8 cannot spell");
            }
            at += Character.charCount(codePoint);
        }
        return name;
    }
}
