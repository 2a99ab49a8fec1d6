package dev.cdilock.bench;

import java.util.concurrent.atomic.AtomicInteger;

/** Counts the threads inside one lock. Readers have no limit to break, so they do not pay for the count. */
final class Occupancy {
    private final Mode mode;
    private final AtomicInteger inside = new AtomicInteger();

    Occupancy(Mode mode) {
        this.mode = mode;
    }

    /** Tells whether there was room. Call {@link #leave} either way. */
    boolean enter() {
        return mode == Mode.SHARED || inside.incrementAndGet() <= mode.capacity;
    }

    void leave() {
        if (mode != Mode.SHARED) {
            inside.decrementAndGet();
        }
    }
}
