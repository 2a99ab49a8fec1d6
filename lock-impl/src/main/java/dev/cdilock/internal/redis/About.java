package dev.cdilock.internal.redis;

import dev.cdilock.internal.store.Label;

/** The text that ends a holder's or a waiter's line: {@code <hand-offs> <behind> <node> <method>}. */
record About(int handOffs, String node, String method) {
    static Raw spell(Label label, String node) {
        return Raw.of(label.handOffs() + " " + label.waitersBehind() + " " + node + " " + label.method());
    }

    static About parse(String text) {
        String[] words = text.split(" ", 4);
        return words.length < 4
                ? new About(0, "another node", "a caller")
                : new About(Integer.parseInt(words[0]), words[2], words[3]);
    }

    String describe() {
        return method + " on " + node;
    }
}
