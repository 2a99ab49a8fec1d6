package dev.cdilock.bench;

import dev.cdilock.LockRequest;

/** The kind of lock that a load asks for. */
enum Mode {
    PLAIN(1),
    SHARED(Integer.MAX_VALUE),
    PERMITS(8),
    FAIR(1);

    /** How many may hold one name at once. */
    final int capacity;

    Mode(int capacity) {
        this.capacity = capacity;
    }

    LockRequest applyTo(LockRequest request) {
        return switch (this) {
            case PLAIN -> request;
            case SHARED -> request.shared();
            case PERMITS -> request.permits(capacity);
            case FAIR -> request.fair();
        };
    }
}
