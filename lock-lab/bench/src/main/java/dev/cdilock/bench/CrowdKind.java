package dev.cdilock.bench;

import dev.cdilock.LockRequest;

/** What the members of a crowd do. Waiters stand behind one exclusive holder. */
enum CrowdKind {
    SHARED_HOLDERS("shared holders", Mode.SHARED, false),
    PERMIT_HOLDERS("permit holders", Mode.PERMITS, false),
    PLAIN_WAITERS("plain waiters", Mode.PLAIN, true),
    SHARED_WAITERS("shared waiters", Mode.SHARED, true),
    PERMIT_WAITERS("permit waiters", Mode.PERMITS, true),
    FAIR_WAITERS("fair waiters", Mode.FAIR, true);

    /** More than any crowd. */
    static final int ROOM_FOR_ALL = 100_000;

    final String title;
    final boolean waits;
    private final Mode mode;

    CrowdKind(String title, Mode mode, boolean waits) {
        this.title = title;
        this.mode = mode;
        this.waits = waits;
    }

    LockRequest applyTo(LockRequest request) {
        return this == PERMIT_HOLDERS ? request.permits(ROOM_FOR_ALL) : mode.applyTo(request);
    }
}
