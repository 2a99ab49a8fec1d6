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
    private boolean joining = true;

    Waiter(Hold hold, Terms terms, long deadline, Runnable wake) {
        this.hold = hold;
        this.options = hold.options();
        this.terms = terms;
        this.deadline = deadline;
        this.wake = wake;
    }

    void queueIn(Contender contender) {
        this.contender = contender;
        joining = false;
    }

    void accept(Grant grant, long token) {
        this.token = token;
        this.grant = grant;
        wake();
    }

    void refuse(RuntimeException refusal) {
        this.refusal = refusal;
        wake();
    }

    private void wake() {
        if (!joining) {
            wake.run();
        }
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
