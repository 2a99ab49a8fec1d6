package dev.cdilock.internal.engine;

import dev.cdilock.internal.store.Terms;
import org.jspecify.annotations.Nullable;

/** One caller's wait for one name. It is settled once, under the line's monitor, with a grant or a refusal. */
final class Waiter {
    final Hold hold;
    final Options options;
    final Terms terms;
    final long deadline;
    private final Runnable wake;

    /** Set by the thread that joins the line, if the waiter is queued. */
    @Nullable
    Contender contender;

    private volatile @Nullable Grant grant;
    private volatile @Nullable RuntimeException refusal;
    private long token;
    private volatile boolean upNext;

    Waiter(Hold hold, Terms terms, long deadline, Runnable wake) {
        this.hold = hold;
        this.options = hold.options();
        this.terms = terms;
        this.deadline = deadline;
        this.wake = wake;
    }

    /** The waiter's turn is so near that its thread should be awake for it. */
    void getReady() {
        upNext = true;
        wakeLater();
    }

    /** Tells, once, that {@link #getReady} was called. */
    boolean takeUpNext() {
        if (!upNext) {
            return false;
        }
        upNext = false;
        return true;
    }

    void accept(Grant grant, long token) {
        this.token = token;
        this.grant = grant;
        wakeLater();
    }

    void refuse(RuntimeException refusal) {
        this.refusal = refusal;
        wakeLater();
    }

    private void wakeLater() {
        if (contender != null) {
            contender.line.wake(this);
        }
    }

    void wake() {
        wake.run();
    }

    boolean isSettled() {
        return grant != null || refusal != null;
    }

    @Nullable
    Grant grant() {
        return grant;
    }

    @Nullable
    RuntimeException refusal() {
        return refusal;
    }

    long token() {
        return token;
    }
}
