package dev.cdilock.internal.engine.lock;

import dev.cdilock.internal.time.Scheduler;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The store's word that it has taken back a grant or some permits. Closing callers wait for it without the monitor. */
public final class Receipt implements Runnable {
    /** When the oldest of what it covers was given back. */
    private long since;

    private @Nullable Receipt earlier;
    private volatile @Nullable Closer closers;
    private volatile boolean foundLost;
    private volatile boolean settled;

    private record Closer(Thread thread, @Nullable Closer next) {}

    Receipt(long since) {
        this.since = since;
    }

    /** Makes this receipt settle an earlier one too. */
    void cover(@Nullable Receipt other) {
        if (other != null && !other.equals(this)) {
            since = Math.min(since, other.since);
            earlier = other.settled ? null : other;
        }
    }

    void settle(boolean wasLost, Change change) {
        for (Receipt each = this; each != null; each = each.earlier) {
            if (!each.settled) {
                change.wake(each);
                each.foundLost = wasLost;
                each.settled = true;
            }
        }
    }

    long since() {
        return since;
    }

    /** Waits, through interrupts, until it is settled. Returns whether the store had lost a grant thought valid. */
    public boolean awaitLoss(Scheduler scheduler, long deadline) {
        if (!settled) {
            synchronized (this) {
                closers = new Closer(Thread.currentThread(), closers);
            }
            scheduler.await(() -> settled, deadline, Long.MAX_VALUE);
        }
        return foundLost;
    }

    /** Wakes the closers. */
    @Override
    public void run() {
        for (Closer closer = closers; closer != null; closer = closer.next()) {
            LockSupport.unpark(closer.thread());
        }
    }
}
