package dev.cdilock.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Each thread's open holds, innermost on top. Holds close in any order and from any thread, which a
 * {@code ThreadLocal} cannot clean up after: it would keep the application's classes on a server's pooled threads.
 */
final class HoldStacks {
    private final ConcurrentHashMap<Thread, Entry> tops = new ConcurrentHashMap<>();

    /** The links change only inside {@code compute} on the entry's thread. */
    static final class Entry {
        private final Thread thread;
        private final Hold hold;
        private @Nullable Entry below;
        private @Nullable Entry above;

        private Entry(Thread thread, Hold hold) {
            this.thread = thread;
            this.hold = hold;
        }
    }

    Entry push(Thread thread, Hold hold) {
        Entry entry = new Entry(thread, hold);
        tops.merge(thread, entry, (top, pushed) -> {
            top.above = pushed;
            pushed.below = top;
            return pushed;
        });
        return entry;
    }

    /** Does nothing to an entry that is removed already. */
    void remove(Entry entry) {
        tops.computeIfPresent(entry.thread, (thread, top) -> {
            boolean isTop = top.equals(entry);
            Entry below = entry.below;
            if (below != null) {
                below.above = entry.above;
            }
            if (entry.above != null) {
                entry.above.below = below;
            }
            entry.above = null;
            entry.below = null;
            return isTop ? below : top;
        });
    }

    void removeAbandoned() {
        for (Thread thread : tops.keySet()) {
            entriesOf(thread).stream().filter(entry -> entry.hold.isAbandoned()).forEach(this::remove);
        }
    }

    List<Thread> endedThreads() {
        return tops.keySet().stream()
                .filter(thread -> thread.getState() == Thread.State.TERMINATED)
                .toList();
    }

    /** Innermost first, without the abandoned ones. */
    List<Hold> holdsOf(Thread thread) {
        if (!tops.containsKey(thread)) {
            return List.of();
        }
        return entriesOf(thread).stream()
                .map(entry -> entry.hold)
                .filter(hold -> !hold.isAbandoned())
                .toList();
    }

    private List<Entry> entriesOf(Thread thread) {
        List<Entry> entries = new ArrayList<>();
        tops.computeIfPresent(thread, (same, top) -> {
            for (Entry entry = top; entry != null; entry = entry.below) {
                entries.add(entry);
            }
            return top;
        });
        return entries;
    }

    @Nullable
    Hold top(Thread thread) {
        Entry top = tops.get(thread);
        if (top == null || !top.hold.isAbandoned()) {
            return top == null ? null : top.hold;
        }
        return holdsOf(thread).stream().findFirst().orElse(null);
    }

    int size() {
        return List.copyOf(tops.keySet()).size();
    }
}
