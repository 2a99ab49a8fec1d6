package dev.cdilock.internal.engine.lock;

/** What it takes to remove an id from the store, from least to most. */
enum Cleanup {
    /** The store has no entry of it. */
    NONE,
    RELEASE,
    /** A request of it may still arrive, so its release must also bar it. */
    TOMBSTONE;

    Cleanup atLeast(Cleanup other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
