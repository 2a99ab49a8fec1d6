package dev.cdilock.internal.engine;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The holds of the methods and blocks that are running, or whose transaction or stage has not ended. A stop waits for them. */
final class Bodies {
    private final Set<Hold> running = ConcurrentHashMap.newKeySet();

    void add(Hold hold) {
        running.add(hold);
    }

    void remove(Hold hold) {
        running.remove(hold);
    }

    void removeAbandoned() {
        running.removeIf(Hold::isAbandoned);
    }

    /** It takes no monitor. */
    boolean anyRunsOn(Thread thread) {
        return running.stream().anyMatch(hold -> thread.equals(hold.thread()));
    }

    /** A body that stops its own node cannot be waited for. */
    boolean anyRunsElsewhere() {
        return running.stream().anyMatch(hold -> !Thread.currentThread().equals(hold.thread()));
    }
}
