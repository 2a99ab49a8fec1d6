package dev.cdilock.internal.redis.script;

import dev.cdilock.internal.store.Label;
import java.util.concurrent.TimeUnit;

/**
 * The text that ends the entry of a holder or a place: {@code <hand-offs> <behind>;<waits since>;<thread> <node>
 * <method>}. The scripts put their marks before the first semicolon, and the last release writes no semicolon.
 */
public record StoredLabel(int handOffs, String node, String method, String thread) {
    private static final int LONGEST_THREAD_NAME = 100;

    /** Stands for a space in a thread's name, since spaces part the words. */
    private static final char SPACE = '\t';

    public static Argument encode(Label label, String node) {
        long waited = TimeUnit.NANOSECONDS.toMillis(label.waitedNanos());
        String since = waited == 0 ? "" : Long.toString(System.currentTimeMillis() - waited);
        return Argument.of(label.handOffs() + " " + label.waitersBehind() + ";" + since + ";" + oneWord(label.thread())
                + " " + node + " " + label.method());
    }

    private static String oneWord(String thread) {
        char[] letters = thread.substring(0, Math.min(thread.length(), LONGEST_THREAD_NAME))
                .toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] = letters[i] <= ' ' ? SPACE : letters[i];
        }
        return new String(letters);
    }

    public static StoredLabel parse(String text) {
        String[] words = text.split(" ", 4);
        if (words.length < 4) {
            return new StoredLabel(0, "another node", "a caller", "");
        }
        String[] details = words[1].split(";", 3);
        String thread = details.length < 3 ? "" : details[2].replace(SPACE, ' ');
        return new StoredLabel(Integer.parseInt(words[0]), words[2], words[3], thread);
    }

    String describe() {
        return method + " on " + node;
    }
}
