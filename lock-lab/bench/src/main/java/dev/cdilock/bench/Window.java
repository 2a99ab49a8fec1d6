package dev.cdilock.bench;

/** The measured part of a trial: workers run before it opens, count while it is open, and stop when it closes. */
final class Window {
    private volatile long openedAt;
    private volatile long closedAt;
    private volatile boolean opened;
    private volatile boolean closed;

    void open() {
        openedAt = System.nanoTime();
        opened = true;
    }

    void close() {
        closedAt = System.nanoTime();
        closed = true;
    }

    boolean opened() {
        return opened;
    }

    boolean closed() {
        return closed;
    }

    long openedAt() {
        return openedAt;
    }

    double seconds() {
        return (closedAt - openedAt) / 1e9;
    }
}
