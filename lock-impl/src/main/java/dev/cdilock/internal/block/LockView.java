package dev.cdilock.internal.block;

import dev.cdilock.HeldLease;
import dev.cdilock.LockInterruptedException;
import dev.cdilock.internal.engine.Options;
import dev.cdilock.internal.engine.WaitingThread;
import dev.cdilock.internal.store.Names;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;

/** A request as a {@link Lock}. */
final class LockView implements Lock {
    /** A caller beyond {@code max-waiters} is turned away at once, and comes back after this long. */
    private static final long CROWDED_PAUSE = TimeUnit.MILLISECONDS.toNanos(50);

    private final Source request;
    private final LockedViews.Mode mode;
    private final LockedViews locked;

    /** The request, for leases that their thread can re-enter. */
    interface Source {
        Optional<HeldLease> tryAcquire(Duration maxWait);

        HeldLease acquire();

        /** Tells whether a wait could last for ever because of a hold that the caller cannot see or give up. */
        boolean mayDeadlock();
    }

    LockView(Source request, LockedViews.Mode mode, LockedViews locked) {
        this.request = request;
        this.mode = mode;
        this.locked = locked;
    }

    @Override
    public void lock() {
        boolean unused = ignoringInterrupts(Long.MAX_VALUE);
    }

    @Override
    public void lockInterruptibly() throws InterruptedException {
        boolean unused = within(Long.MAX_VALUE);
    }

    @Override
    public boolean tryLock() {
        return ignoringInterrupts(0);
    }

    @Override
    public boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
        return within(Math.max(0, unit.toNanos(time)));
    }

    private boolean ignoringInterrupts(long nanos) {
        boolean interrupted = Thread.interrupted();
        try {
            while (true) {
                try {
                    return within(nanos);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private boolean within(long nanos) throws InterruptedException {
        long start = System.nanoTime();
        long left = nanos;
        while (!askOnce(Math.min(left, Options.LONGEST.toNanos()), nanos == Long.MAX_VALUE)) {
            pause(Math.min(CROWDED_PAUSE, nanos - (System.nanoTime() - start)));
            left = nanos - (System.nanoTime() - start);
            if (left <= 0) {
                return false;
            }
        }
        return true;
    }

    private void pause(long nanos) throws InterruptedException {
        if (nanos > 0) {
            try (WaitingThread shown = new WaitingThread(mode.names().get(0))) {
                TimeUnit.NANOSECONDS.sleep(nanos);
            }
        }
    }

    private boolean askOnce(long nanos, boolean isEndless) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        Optional<HeldLease> lease;
        try {
            lease = isEndless && request.mayDeadlock()
                    ? Optional.of(request.acquire())
                    : request.tryAcquire(Duration.ofNanos(nanos));
        } catch (LockInterruptedException e) {
            Thread.interrupted();
            throw (InterruptedException) new InterruptedException(e.getMessage()).initCause(e);
        }
        lease.ifPresent(held -> locked.push(mode, held));
        return lease.isPresent();
    }

    @Override
    public void unlock() {
        HeldLease lease = locked.pop(mode);
        if (lease == null) {
            throw new IllegalMonitorStateException("This thread has not locked "
                    + Names.quoted(mode.names().get(0)) + " in this mode through asLock(), so it cannot unlock it");
        }
        lease.close();
    }

    @Override
    public Condition newCondition() {
        throw new UnsupportedOperationException("A lock on Redis has no conditions");
    }
}
