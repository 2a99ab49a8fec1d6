package dev.cdilock.testkit;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A fault that a {@link FaultProxy} keeps ready for a matching command. Thread-safe. */
public final class Trap {
    enum Kind {
        DROP_REPLY,
        HOLD_REPLY,
        HOLD_REQUEST,
        FAIL_NEXT,
        FAIL_ALL
    }

    private final Kind kind;
    private final Predicate<List<String>> matches;
    private final @Nullable Frame error;
    private final Runnable wakeConnections;
    private volatile boolean sprung;
    private volatile boolean answered;
    private volatile boolean released;

    Trap(Kind kind, Predicate<List<String>> matches, @Nullable Frame error, Runnable wakeConnections) {
        this.kind = kind;
        this.matches = matches;
        this.error = error;
        this.wakeConnections = wakeConnections;
    }

    /** Tells whether a matching command has reached the proxy. */
    public boolean isSprung() {
        return sprung;
    }

    /** Waits until a matching command has reached the proxy. */
    public void awaitRequest() {
        Await.until("a matching command reaches the proxy", () -> sprung);
    }

    /** Waits until the answer to that command has reached the proxy, whether or not the client gets it. */
    public void awaitReply() {
        Await.until("the matching command is answered", () -> answered);
    }

    /** Delivers what is held back, and catches nothing more. */
    public void release() {
        released = true;
        wakeConnections.run();
    }

    synchronized boolean catches(List<String> command) {
        if (released || (sprung && kind != Kind.FAIL_ALL) || !matches.test(command)) {
            return false;
        }
        sprung = true;
        return true;
    }

    void markAnswered() {
        answered = true;
    }

    boolean isReleased() {
        return released;
    }

    Kind kind() {
        return kind;
    }

    @Nullable
    Frame error() {
        return error;
    }
}
