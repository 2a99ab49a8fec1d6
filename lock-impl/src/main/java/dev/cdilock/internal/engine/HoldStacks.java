package dev.cdilock.internal.engine;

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
            Entry below = entry.below;
            if (below != null) {
                below.above = entry.above;
            }
            if (entry.above != null) {
                entry.above.below = below;
            }
            entry.above = null;
            entry.below = null;
            return top.equals(entry) ? below : top;
        });
    }

    @Nullable
    Hold top(Thread thread) {
        Entry top = tops.get(thread);
        return top == null ? null : top.hold;
    }

    int size() {
        return tops.size();
    }
}
