package dev.cdilock.internal.redis.script;

import dev.cdilock.internal.store.Label;

/** The text that ends the entry of a holder or a place: {@code <hand-offs> <behind> <node> <method>}. */
public record StoredLabel(int handOffs, String node, String method) {
    public static Argument encode(Label label, String node) {
        return Argument.of(label.handOffs() + " " + label.waitersBehind() + " " + node + " " + label.method());
    }

    public static StoredLabel parse(String text) {
        String[] words = text.split(" ", 4);
        return words.length < 4
                ? new StoredLabel(0, "another node", "a caller")
                : new StoredLabel(Integer.parseInt(words[0]), words[2], words[3]);
    }

    String describe() {
        return method + " on " + node;
    }
}
