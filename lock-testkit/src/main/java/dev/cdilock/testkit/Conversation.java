package dev.cdilock.testkit;

import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Pairs one connection's replies with its commands. Published messages answer nothing. */
final class Conversation {
    private record Awaited(String name, @Nullable Trap trap) {}

    private final Queue<Awaited> awaited = new ConcurrentLinkedQueue<>();
    private final Set<String> names = ConcurrentHashMap.newKeySet();

    void sent(List<String> command, @Nullable Trap trap) {
        String name = command.get(0).toLowerCase(Locale.ROOT);
        names.add(name);
        awaited.add(new Awaited(name, trap));
    }

    boolean hasSent(String name) {
        return names.contains(name.toLowerCase(Locale.ROOT));
    }

    /** Returns the trap that caught the command which this message answers, if any. */
    @Nullable
    Trap received(Frame message) {
        Awaited next = awaited.peek();
        if (next == null || !answers(message, next.name())) {
            return null;
        }
        awaited.remove();
        return next.trap();
    }

    /** Of the confirmations that a subscription to several channels gets, the first counts as its answer. */
    private boolean answers(Frame message, String name) {
        boolean subscribed =
                names.contains("subscribe") || names.contains("psubscribe") || names.contains("ssubscribe");
        if (!message.isPush() && !subscribed) {
            return true;
        }
        String kind = message.words().stream().findFirst().orElse("");
        return kind.equals(name) || !(message.isPush() || kind.matches("[ps]?(message|(un)?subscribe)"));
    }
}
