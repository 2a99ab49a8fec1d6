package dev.cdilock.cli;

import dev.cdilock.internal.store.Names;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Spells users' text for a terminal, and reads a name back. A character that could act on the terminal, that cannot be
 * seen, or that the locale lacks is written as its code point: {@code \x{1b}}. Any other backslash is itself, so most
 * names need no escape in either direction.
 */
final class Escapes {
    private static final String START = "\\x{";
    private static final Pattern ESCAPE = Pattern.compile("\\\\x\\{(10\\p{XDigit}{4}|\\p{XDigit}{1,5})}");

    /** What the JVM makes of a byte in an argument that the locale cannot read. */
    private static final int REPLACEMENT = 0xFFFD;

    private final CharsetEncoder encoder;

    Escapes(Charset charset) {
        encoder = charset.newEncoder();
    }

    /** Makes any text safe to print. */
    String harmless(String text) {
        return escape(text, false);
    }

    /** Also escapes what would be misread in a table, so that {@link #name} gives the text back. */
    String exact(String text) {
        return escape(text, true);
    }

    private String escape(String text, boolean isExact) {
        StringBuilder shown = new StringBuilder(text.length());
        int at = 0;
        while (at < text.length()) {
            int letter = text.codePointAt(at);
            if (isPrintable(letter) && !(isExact && isAmbiguous(text, at))) {
                shown.appendCodePoint(letter);
            } else {
                shown.append(START).append(Integer.toHexString(letter)).append('}');
            }
            at += Character.charCount(letter);
        }
        return shown.toString();
    }

    private boolean isPrintable(int letter) {
        if (letter >= ' ' && letter <= '~') {
            return true;
        }
        return switch (Character.getType(letter)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR,
                    Character.SPACE_SEPARATOR,
                    Character.SURROGATE,
                    Character.PRIVATE_USE,
                    Character.UNASSIGNED -> false;
            default -> letter != REPLACEMENT && encoder.canEncode(Character.toString(letter));
        };
    }

    /** Two spaces end a column, and a name that starts with a dash would be taken for an option. */
    private static boolean isAmbiguous(String text, int at) {
        return switch (text.charAt(at)) {
            case ' ' -> at == 0 || at == text.length() - 1 || text.charAt(at - 1) == ' ';
            case '-' -> at == 0;
            default -> text.startsWith(START, at);
        };
    }

    /** Returns the lock's name that an argument spells. */
    static String name(String argument) {
        if (argument.indexOf(REPLACEMENT) >= 0) {
            throw new BadInput("NAME has a character that this locale cannot read. Write it as list shows it, such as"
                    + " \\x{e9}, or set LC_ALL=C.UTF-8");
        }
        try {
            return Names.checked(ESCAPE.matcher(argument)
                    .replaceAll(escape ->
                            Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16)))));
        } catch (IllegalArgumentException e) {
            throw new BadInput(e);
        }
    }
}
